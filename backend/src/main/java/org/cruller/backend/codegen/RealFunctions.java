package org.cruller.backend.codegen;

import static org.cruller.backend.codegen.Operand.i32;
import static org.cruller.backend.ir.Type.I16;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.IrException;
import org.cruller.backend.ir.Type;

/**
 * Functions that exist only for whole registers. A scalar takes the same way as a vector, so that a result never
 * depends on whether its argument was found to be uniform.
 */
public final class RealFunctions {
    private static final Set<String> LIBMVEC = Set.of(
            "acos", "acosh", "asin", "asinh", "atan", "atan2", "atanh", "cbrt", "cos", "cosh", "erf", "erfc", "exp",
            "exp10", "exp2", "expm1", "hypot", "log", "log10", "log1p", "log2", "pow", "sin", "sinh", "tan", "tanh");

    private final Code code;
    private final Target target;

    public RealFunctions(Code code) {
        this.code = code;
        target = code.file().target();
    }

    public Operand library(String name, List<Operand> operands) {
        int bits = operands.getFirst().type().element().bits();
        if (!LIBMVEC.contains(name) || bits < Float.SIZE) {
            throw new IrException("There is no function '" + name + "' for " + bits + "-bit reals");
        }
        String symbol = "_ZGV" + target.libmvecLetter() + "N" + target.registerBits() / bits
                + "v".repeat(operands.size()) + "_" + name + (bits == Float.SIZE ? "f" : "");
        return byRegister(
                operands, part -> code.call(part[0].type(), symbol, "nounwind willreturn memory(none)", part));
    }

    public Operand reciprocalRoot(Operand x) {
        if (target != Target.AVX512 || x.type().element().bits() != Float.SIZE) {
            return code.binary("fdiv", real(x, 1), code.intrinsic("sqrt", x));
        }
        // One Newton step. For 0 and infinity it gives NaN, and the estimate is right as it is.
        Operand estimate = reciprocalRootEstimate(x);
        Operand root = code.binary("fmul", x, estimate);
        Operand error = code.intrinsic("fma", code.value(x.type(), "fneg " + root), estimate, real(x, 1));
        Operand refined = code.intrinsic("fma", code.binary("fmul", estimate, real(x, 0.5)), error, estimate);
        return code.select(code.compare("ord", error, error), refined, estimate);
    }

    public Operand reciprocalRootEstimate(Operand x) {
        if (x.type().element().bits() != Float.SIZE) {
            return reciprocalRoot(x);
        }
        return byRegister(List.of(x), part -> switch (target) {
            case AVX512 ->
                code.call(
                        part[0].type(),
                        "llvm.x86.avx512.rsqrt14.ps.512",
                        "",
                        part[0],
                        part[0].like(0),
                        Operand.constant(I16, -1));
            case AVX2 -> code.call(part[0].type(), "llvm.x86.avx.rsqrt.ps.256", "", part);
            case SSE4 -> code.call(part[0].type(), "llvm.x86.sse.rsqrt.ps", "", part);
        });
    }

    public static Operand real(Operand like, double value) {
        return like.like(Constant.real(like.type(), value).bits());
    }

    private Operand byRegister(List<Operand> operands, java.util.function.Function<Operand[], Operand> function) {
        Type type = operands.getFirst().type();
        int lanes = type.length();
        int width = target.registerBits() / type.element().bits();
        List<Operand> results = new ArrayList<>();
        for (int start = 0; start < lanes; start += width) {
            int first = start;
            Operand[] parts = new Operand[operands.size()];
            for (int i = 0; i < parts.length; i++) {
                Operand whole = operands.get(i);
                parts[i] = lanes == 1
                        ? code.splat(whole, width)
                        : lanes == width ? whole : code.shuffle(whole, whole, width, lane -> (first + lane) % lanes);
            }
            results.add(function.apply(parts));
        }
        Operand result = code.concatenate(results);
        return lanes == 1
                ? code.extract(result, i32(0))
                : lanes < width ? code.shuffle(result, result, lanes, IntUnaryOperator.identity()) : result;
    }
}

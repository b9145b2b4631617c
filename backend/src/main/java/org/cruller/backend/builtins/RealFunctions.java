package org.cruller.backend.builtins;

import java.util.List;
import org.cruller.backend.ir.Comparison;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Detail;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;
import org.jspecify.annotations.Nullable;

/** The math and common functions, on scalars: each is one operation, a function of libmvec, or in the library. */
final class RealFunctions {
    /** How the library reaches a function of libmvec that it improves on. */
    private static final String LIBMVEC_PREFIX = "__cruller_libmvec_";

    /** The n-th power by multiplication is off by less than n ulp, and pow may be off by 16. */
    private static final int MAX_MULTIPLIED_POWER = 16;

    private final Code code;
    private final CompiledLibrary library;

    RealFunctions(Code code, CompiledLibrary library) {
        this.code = code;
        this.library = library;
    }

    @Nullable
    Value expand(Call call) {
        int bits = call.argument(0).type().bits();
        Value direct = bits == 16 ? null : direct(call);
        if (direct != null) {
            return direct;
        }
        Function defined =
                library.find(CompiledLibrary.moduleOf(call.argument(0).type()), call.name());
        if (defined != null) {
            return code.call(defined, call.arguments());
        }
        if (call.name().startsWith("half_exp")) {
            return expand(call.named(call.name().replace("half_", "native_")));
        }
        if (call.name().startsWith("native_") || call.name().startsWith("half_")) {
            return expand(call.named(call.name().substring(call.name().indexOf('_') + 1)));
        }
        Value libmvec = bits == 16 ? null : libmvec(call);
        if (libmvec != null) {
            return libmvec;
        }
        Value promoted = bits == 16 ? expand(code.promote(call)) : null;
        return promoted == null ? null : code.demote(promoted, call.result());
    }

    private @Nullable Value direct(Call call) {
        Value x = call.argument(0);
        return switch (call.name()) {
            case "fabs" -> unary(Op.FABS, call);
            case "floor" -> unary(Op.FLOOR, call);
            case "ceil" -> unary(Op.CEIL, call);
            case "trunc" -> unary(Op.ROUND_TO_ZERO, call);
            case "rint" -> unary(Op.ROUND_TO_EVEN, call);
            case "sqrt" -> unary(Op.SQRT, call);
            case "rsqrt" -> unary(Op.RSQRT, call);
            // Not so native_rsqrt, of which programs expect the nearly full precision that GPUs give.
            case "half_rsqrt" -> unary(Op.RSQRT_ESTIMATE, call);
            case "native_recip", "half_recip" -> code.apply(Op.FDIV, Constant.real(x.type(), 1), x);
            case "native_divide", "half_divide" -> binary(Op.FDIV, call);
            case "fmin" -> binary(Op.FMIN, call);
            case "fmax" -> binary(Op.FMAX, call);
            // One instruction each on x86. The library relies on their passing on a NaN in x.
            case "min" -> code.select(code.compare(Comparison.FOLT, call.argument(1), x), call.argument(1), x);
            case "max" -> code.select(code.compare(Comparison.FOGT, call.argument(1), x), call.argument(1), x);
            case "copysign" -> binary(Op.COPY_SIGN, call);
            case "__cruller_long_fmod" -> binary(Op.FREM, call);
            case "clamp" -> code.apply(Op.FMIN, binary(Op.FMAX, call), call.argument(2));
            case "fma" -> code.apply(Op.FMA, x, call.argument(1), call.argument(2));
            case "mad" -> code.apply(Op.MAD, x, call.argument(1), call.argument(2));
            case "pow", "pown", "native_pow" -> smallPower(x, call.argument(1));
            default -> null;
        };
    }

    private @Nullable Value libmvec(Call call) {
        String name = call.name().replace(LIBMVEC_PREFIX, "");
        return switch (name) {
            case "acosh", "asinh", "cbrt", "cos", "cosh", "erf", "erfc", "sin", "sinh", "tan" ->
                code.builder().emit(Op.MATH, call.argument(0).type(), new Detail.Name(name), List.of(call.argument(0)));
            default -> null;
        };
    }

    private @Nullable Value smallPower(Value x, Value exponent) {
        if (!(exponent instanceof Constant constant)) {
            return null;
        }
        double n = constant.type() instanceof Type.Real ? constant.real() : (double) constant.bits();
        return n >= 1 && n <= MAX_MULTIPLIED_POWER && n == Math.rint(n) ? power(x, (int) n) : null;
    }

    private Value power(Value x, int n) {
        if (n == 1) {
            return x;
        }
        Value root = power(x, n / 2);
        Value square = code.apply(Op.FMUL, root, root);
        return n % 2 == 0 ? square : code.apply(Op.FMUL, square, x);
    }

    private Value unary(Op op, Call call) {
        return code.apply(op, call.argument(0));
    }

    private Value binary(Op op, Call call) {
        return code.apply(op, call.argument(0), call.argument(1));
    }
}

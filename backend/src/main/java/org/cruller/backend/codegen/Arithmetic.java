package org.cruller.backend.codegen;

import static org.cruller.backend.ir.Type.F64;
import static org.cruller.backend.ir.Type.I1;
import static org.cruller.backend.ir.Type.I64;

import java.util.List;
import java.util.Locale;
import org.cruller.backend.ir.Comparison;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Detail;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.IrException;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;

/** Writes a pure operation on scalars or on vectors, so that it is defined for all operands, as {@link Op} says. */
final class Arithmetic {
    private final Code code;
    private final RealFunctions reals;

    Arithmetic(Code code) {
        this.code = code;
        reals = new RealFunctions(code);
    }

    Operand apply(Instruction instruction, List<Operand> operands) {
        Operand first = operands.getFirst();
        Operand last = operands.getLast();
        Type type = instruction.type();
        Op op = instruction.op();
        return switch (op) {
            case ADD -> code.add(first, last);
            case SUB, MUL, AND, OR, XOR, FADD, FSUB, FMUL, FDIV, FREM -> code.binary(lowerCase(op), first, last);
            case UMUL_HIGH -> new WideProducts(code).high(first, last);
            case SDIV, UDIV, SREM, UREM -> new IntegerDivision(code, op).byInstruction(first, last);
            case SHL, LSHR, ASHR -> code.binary(lowerCase(op), first, shiftCount(last, instruction.operand(1)));
            case SMIN, SMAX, UMIN, UMAX, FABS, SQRT, FLOOR, CEIL, FMA -> intrinsic(lowerCase(op), operands);
            case SADD_SAT, UADD_SAT, SSUB_SAT, USUB_SAT ->
                intrinsic(lowerCase(op).replace('_', '.'), operands);
            case ABS -> code.intrinsic("abs", first, Operand.constant(I1, 0));
            case CLZ -> code.intrinsic("ctlz", first, Operand.constant(I1, 0));
            case CTZ -> code.intrinsic("cttz", first, Operand.constant(I1, 0));
            case POPCOUNT -> intrinsic("ctpop", operands);
            case BYTE_SWAP -> intrinsic("bswap", operands);
            case BIT_REVERSE -> intrinsic("bitreverse", operands);
            case FUNNEL_LEFT -> intrinsic("fshl", operands);
            case FUNNEL_RIGHT -> intrinsic("fshr", operands);
            case FNEG -> code.value(first.type(), "fneg " + first);
            case FMIN -> intrinsic("minnum", operands);
            case FMAX -> intrinsic("maxnum", operands);
            case COPY_SIGN -> intrinsic("copysign", operands);
            case MAD -> intrinsic("fmuladd", operands);
            case ROUND_TO_ZERO -> intrinsic("trunc", operands);
            case ROUND_TO_EVEN -> intrinsic("roundeven", operands);
            case RSQRT -> reals.reciprocalRoot(first);
            case RSQRT_ESTIMATE -> reals.reciprocalRootEstimate(first);
            case MATH -> reals.library(((Detail.Name) instruction.detail()).name(), operands);
            case COMPARE -> code.compare(predicate((Comparison) instruction.detail()), first, last);
            case SELECT -> code.select(first, operands.get(1), last);
            case TRUNCATE, ZERO_EXTEND, SIGN_EXTEND -> code.resize(first, type, op == Op.SIGN_EXTEND);
            case REAL_TRUNCATE -> code.cast("fptrunc", first, type);
            case REAL_EXTEND -> code.cast("fpext", first, type);
            case REAL_TO_SIGNED -> freeze(code.cast("fptosi", first, type));
            case REAL_TO_UNSIGNED -> freeze(code.cast("fptoui", first, type));
            case SIGNED_TO_REAL, UNSIGNED_TO_REAL -> toReal(first, op == Op.SIGNED_TO_REAL, type);
            case BITCAST -> code.bitcast(first, first.type().withElement(type));
            default -> throw new IrException("No code can be generated for " + op);
        };
    }

    static String predicate(Comparison comparison) {
        return lowerCase(comparison).substring(comparison.isReal() ? 1 : 0);
    }

    static String lowerCase(Enum<?> name) {
        return name.name().toLowerCase(Locale.ROOT);
    }

    private Operand intrinsic(String name, List<Operand> operands) {
        return code.intrinsic(name, operands.toArray(new Operand[0]));
    }

    private Operand toReal(Operand whole, boolean signed, Type real) {
        if (code.file().target() == Target.AVX512
                || whole.type().length() == 1
                || !whole.type().element().equals(I64)
                || !real.equals(F64)) {
            return code.cast(signed ? "sitofp" : "uitofp", whole, real);
        }
        // LLVM would go lane by lane. Each half stands exactly in the low bits of a double, and their sum rounds once.
        Operand high = code.binary("lshr", whole, whole.like(Integer.SIZE));
        Operand low = code.and(whole, whole.like(0xffffffffL));
        double highBias = signed ? 0x1p84 + 0x1p63 : 0x1p84;
        Operand upper = overlaid(high, highBias);
        return code.binary(
                "fadd",
                code.binary("fsub", upper, RealFunctions.real(upper, highBias + 0x1p52)),
                overlaid(low, 0x1p52));
    }

    private Operand overlaid(Operand half, double bias) {
        return Packing.as(code, code.binary("xor", half, half.like(Double.doubleToRawLongBits(bias))), F64);
    }

    private Operand freeze(Operand value) {
        return code.value(value.type(), "freeze " + value);
    }

    private Operand shiftCount(Operand count, Value source) {
        int bits = source.type().bits();
        if (source instanceof Constant constant && constant.bits() >= 0 && constant.bits() < bits) {
            return count;
        }
        return Integer.bitCount(bits) == 1
                ? code.binary("and", count, count.like(bits - 1))
                : code.intrinsic("umin", count, count.like(bits - 1));
    }
}

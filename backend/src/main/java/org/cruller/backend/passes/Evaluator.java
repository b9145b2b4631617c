package org.cruller.backend.passes;

import java.util.List;
import org.cruller.backend.ir.Comparison;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Detail;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Type;
import org.jspecify.annotations.Nullable;

/** Computes one operation on constants, as {@link Op} defines it. */
public final class Evaluator {
    private Evaluator() {}

    /** The result; null where it is not known before the launch, or depends on the code that is generated. */
    public static @Nullable Constant evaluate(Op op, Type type, Detail detail, List<Constant> operands) {
        if (operands.isEmpty() || !op.isPure() || type.element().bits() > Long.SIZE) {
            return null;
        }
        Constant a = operands.getFirst();
        Constant b = operands.get(Math.min(1, operands.size() - 1));
        Constant c = operands.getLast();
        if (a.type().element().bits() > Long.SIZE) {
            return null;
        }
        return switch (op) {
            case COMPARE -> new Constant(type, holds((Comparison) detail, a, b) ? 1 : 0);
            case SELECT -> a.bits() != 0 ? b : c;
            case TRUNCATE, SIGN_EXTEND, EXTRACT -> new Constant(type, a.bits());
            case ZERO_EXTEND -> new Constant(type, a.unsigned());
            case BITCAST -> type.length() == a.type().length() || a.bits() == 0 ? new Constant(type, a.bits()) : null;
            case OFFSET -> new Constant(type, a.bits() + b.bits());
            case REAL_TRUNCATE, REAL_EXTEND -> rounded(type, a.real());
            case REAL_TO_SIGNED, REAL_TO_UNSIGNED -> toInteger(type, a.real(), op == Op.REAL_TO_SIGNED);
            case SIGNED_TO_REAL -> toReal(type, a.bits());
            case UNSIGNED_TO_REAL -> a.unsigned() < 0 ? null : toReal(type, a.unsigned());
            default -> type.element() instanceof Type.Real ? real(op, type, a, b, c) : integer(op, type, a, b, c);
        };
    }

    private static boolean holds(Comparison comparison, Constant a, Constant b) {
        boolean unordered = comparison.isReal() && (Double.isNaN(a.real()) || Double.isNaN(b.real()));
        return switch (comparison) {
            case EQ -> a.bits() == b.bits();
            case NE -> a.bits() != b.bits();
            case SLT -> a.bits() < b.bits();
            case SLE -> a.bits() <= b.bits();
            case ULT -> Long.compareUnsigned(a.unsigned(), b.unsigned()) < 0;
            case ULE -> Long.compareUnsigned(a.unsigned(), b.unsigned()) <= 0;
            case FOEQ -> a.real() == b.real();
            case FONE -> !unordered && a.real() != b.real();
            case FOLT -> a.real() < b.real();
            case FOLE -> a.real() <= b.real();
            case FORD -> !unordered;
            case FUEQ -> unordered || a.real() == b.real();
            case FUNE -> a.real() != b.real();
            case FULT -> unordered || a.real() < b.real();
            case FULE -> unordered || a.real() <= b.real();
            case FUNO -> unordered;
            case SGT, SGE, UGT, UGE, FOGT, FOGE, FUGT, FUGE -> holds(comparison.swapped(), b, a);
        };
    }

    private static @Nullable Constant integer(Op op, Type type, Constant a, Constant b, Constant c) {
        int width = type.element().bits();
        int unused = Long.SIZE - width;
        long x = a.bits();
        long y = b.bits();
        long min = Long.MIN_VALUE >> unused;
        boolean below = Long.compareUnsigned(a.unsigned(), b.unsigned()) < 0;
        boolean shifts =
                op == Op.SHL || op == Op.LSHR || op == Op.ASHR || op == Op.FUNNEL_LEFT || op == Op.FUNNEL_RIGHT;
        int count = shifts ? shiftCount(c) : 0;
        if (count < 0) {
            return null;
        }
        long result;
        switch (op) {
            case ADD -> result = x + y;
            case SUB -> result = x - y;
            case MUL -> result = x * y;
            case UMUL_HIGH -> result = Math.unsignedMultiplyHigh(x, y);
            case SDIV -> result = y == 0 ? x : x / y;
            case SREM -> result = y == 0 ? 0 : x % y;
            case UDIV -> result = y == 0 ? x : Long.divideUnsigned(a.unsigned(), b.unsigned());
            case UREM -> result = y == 0 ? 0 : Long.remainderUnsigned(a.unsigned(), b.unsigned());
            case AND -> result = x & y;
            case OR -> result = x | y;
            case XOR -> result = x ^ y;
            case SHL -> result = x << count;
            case LSHR -> result = a.unsigned() >>> count;
            case ASHR -> result = x >> count;
            case SMIN -> result = Math.min(x, y);
            case SMAX -> result = Math.max(x, y);
            case UMIN -> result = below ? x : y;
            case UMAX -> result = below ? y : x;
            case SADD_SAT -> result = y > 0 ? Math.min(x, ~min - y) + y : Math.max(x, min - y) + y;
            case SSUB_SAT -> result = y < 0 ? Math.min(x, ~min + y) - y : Math.max(x, min + y) - y;
            case UADD_SAT -> result = Long.compareUnsigned(x << unused, ~y << unused) > 0 ? -1 : x + y;
            case USUB_SAT -> result = below ? 0 : x - y;
            case ABS -> result = x < 0 ? -x : x;
            case CLZ -> result = Long.numberOfLeadingZeros(a.unsigned()) - (long) unused;
            case CTZ -> result = Math.min(Long.numberOfTrailingZeros(x), width);
            case POPCOUNT -> result = Long.bitCount(a.unsigned());
            case BYTE_SWAP -> result = Long.reverseBytes(x) >> unused;
            case BIT_REVERSE -> result = Long.reverse(x) >> unused;
            case FUNNEL_LEFT -> result = count == 0 ? x : (x << count) | (b.unsigned() >>> (width - count));
            case FUNNEL_RIGHT -> result = count == 0 ? y : (x << (width - count)) | (b.unsigned() >>> count);
            default -> {
                return null;
            }
        }
        return new Constant(type, result);
    }

    /** The places that this count shifts by; -1 if it passes an odd width. */
    private static int shiftCount(Constant count) {
        int width = count.type().element().bits();
        if (Integer.bitCount(width) == 1) {
            return (int) count.bits() & (width - 1);
        }
        return count.unsigned() < width ? (int) count.unsigned() : -1;
    }

    // A double holds more than twice the digits of a float, so rounding twice does these operations no harm.
    private static @Nullable Constant real(Op op, Type type, Constant a, Constant b, Constant c) {
        int width = type.element().bits();
        long sign = 1L << (width - 1);
        double x = a.real();
        double y = b.real();
        return switch (op) {
            case FNEG -> new Constant(type, a.bits() ^ sign);
            case FABS -> new Constant(type, a.bits() & ~sign);
            case COPY_SIGN -> new Constant(type, (a.bits() & ~sign) | (b.bits() & sign));
            case FADD -> arithmetic(type, x + y);
            case FSUB -> arithmetic(type, x - y);
            case FMUL -> arithmetic(type, x * y);
            case FDIV -> arithmetic(type, x / y);
            case FREM -> arithmetic(type, x % y);
            case SQRT -> arithmetic(type, Math.sqrt(x));
            case FLOOR -> arithmetic(type, Math.floor(x));
            case CEIL -> arithmetic(type, Math.ceil(x));
            case ROUND_TO_ZERO -> arithmetic(type, x < 0 ? Math.ceil(x) : Math.floor(x));
            case ROUND_TO_EVEN -> arithmetic(type, Math.rint(x));
            case FMIN -> x < y ? a : y < x ? b : null;
            case FMAX -> x > y ? a : y > x ? b : null;
            case FMA, MAD ->
                switch (width) {
                    case 32 -> arithmetic(type, Math.fma((float) x, (float) y, (float) c.real()));
                    case 64 -> arithmetic(type, Math.fma(x, y, c.real()));
                    default -> null;
                };
            default -> null;
        };
    }

    /** A NaN's bits are the processor's to choose. */
    private static @Nullable Constant arithmetic(Type type, double value) {
        return Double.isNaN(value) ? null : Constant.real(type, value);
    }

    private static @Nullable Constant rounded(Type type, double value) {
        boolean roundsTwice = type.element().bits() == 16 && (double) (float) value != value;
        return roundsTwice ? null : arithmetic(type, value);
    }

    private static Constant toReal(Type type, long value) {
        return type.element().bits() == 64 ? Constant.real(type, (double) value) : Constant.real(type, (float) value);
    }

    private static @Nullable Constant toInteger(Type type, double value, boolean signed) {
        int width = type.element().bits();
        double limit = Math.scalb(1.0, signed || width == Long.SIZE ? width - 1 : width);
        return value < limit && value >= (signed ? -limit : 0) ? new Constant(type, (long) value) : null;
    }
}

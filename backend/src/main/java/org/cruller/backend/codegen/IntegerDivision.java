package org.cruller.backend.codegen;

import static org.cruller.backend.codegen.RealFunctions.real;
import static org.cruller.backend.ir.Type.F32;
import static org.cruller.backend.ir.Type.F64;
import static org.cruller.backend.ir.Type.I32;
import static org.cruller.backend.ir.Type.I64;

import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Type;
import org.cruller.backend.vectorize.Range;

/**
 * Writes a quotient or a remainder that never traps, as {@link Op} says. Vectors have no integer division, so theirs is
 * done in reals. A divisor that all lanes share is inverted once, as a scalar, which LLVM moves out of loops.
 */
final class IntegerDivision {
    private static final long LOW_HALF = 0xffffffffL;

    /** A whole number below this stands in the lowest bits of its sum with this. */
    private static final double ROUNDER = 0x1p52;

    // Both outweigh the few roundings of an estimate, and neither moves a 32-bit quotient by 1 / divisor.
    private static final double JUST_ABOVE_ONE = 1 + 0x1p-45;
    private static final double TWICE_AS_FAR_BELOW = 1 - 0x1p-44;

    private record Result(Operand quotient, Operand remainder) {}

    private final Code code;
    private final Op op;
    private final boolean signed;

    IntegerDivision(Code code, Op op) {
        this.code = code;
        this.op = op;
        signed = op == Op.SDIV || op == Op.SREM;
    }

    static boolean writes(Op op) {
        return op == Op.SDIV || op == Op.UDIV || op == Op.SREM || op == Op.UREM;
    }

    /** For two scalars, or for vectors that LLVM then takes lane by lane unless the divisor is a constant. */
    Operand byInstruction(Operand dividend, Operand divisor) {
        Long known = divisor.known();
        Operand spread = spread(divisor, dividend);
        if (known != null && known != 0 && known != -1) {
            return code.binary(Arithmetic.lowerCase(op), dividend, spread);
        }
        Operand traps = code.compare("eq", spread, 0);
        if (signed) {
            Operand least = code.binary("shl", dividend.like(1), dividend.like(bits(dividend) - 1));
            Operand overflows = code.and(code.compare("eq", dividend, least), code.compare("eq", spread, -1));
            traps = code.binary("or", traps, overflows);
        }
        return code.binary(Arithmetic.lowerCase(op), dividend, code.select(traps, spread.like(1), spread));
    }

    /** Divides a vector whose lanes lie in that range by a vector or a scalar. */
    Operand ofVector(Operand dividend, Range range, Operand divisor) {
        int bits = bits(dividend);
        Long known = divisor.known();
        boolean fitsInt = range.isWithin(0, Integer.MAX_VALUE);
        if (known != null && bits > Integer.SIZE && fitsInt && known > 0 && known <= Integer.MAX_VALUE) {
            Operand narrow = byInstruction(code.resize(dividend, I32, false), Operand.constant(I32, known));
            return code.resize(narrow, dividend.type().element(), false);
        }
        if ((bits > Integer.SIZE && bits != Long.SIZE)
                || (known != null && (bits != Long.SIZE || Long.bitCount(sizeOf(known)) <= 1))) {
            return byInstruction(dividend, divisor);
        }
        Operand size = known != null ? divisor.like(sizeOf(known)) : sizeOf(divisor);
        Result result;
        if (bits <= Integer.SIZE) {
            result = truncating(dividend, signed || fitsInt || bits < Integer.SIZE, size);
        } else if (signed && range.low() < 0) {
            Result unsigned = unsigned(withSignOf(dividend, dividend), range.isWithin(-LOW_HALF, LOW_HALF), size);
            result = new Result(withSignOf(dividend, unsigned.quotient()), withSignOf(dividend, unsigned.remainder()));
        } else {
            result = unsigned(dividend, range.isWithin(0, LOW_HALF), size);
        }
        return switch (op) {
            case SDIV -> withSignOf(divisor, result.quotient());
            case UDIV -> result.quotient();
            default -> result.remainder();
        };
    }

    private long sizeOf(long divisor) {
        return signed ? Math.abs(divisor) : divisor;
    }

    /** The magnitude, to be read as unsigned; 1 for 0. */
    private Operand sizeOf(Operand divisor) {
        Operand size = signed ? withSignOf(divisor, divisor) : divisor;
        return code.select(code.compare("eq", divisor, 0), divisor.like(1), size);
    }

    /** For a dividend of 32 bits or fewer. If a signed int holds it, the conversions are single instructions. */
    private Result truncating(Operand dividend, boolean fitsInt, Operand size) {
        boolean shared = size.type().length() == 1;
        Type real = bits(dividend) <= Short.SIZE && !shared ? F32 : F64;
        Operand top = code.cast(fitsInt ? "sitofp" : "uitofp", code.resize(dividend, I32, signed), real);
        Operand ratio;
        if (shared) {
            ratio = code.binary("fmul", top, spread(inverse(size), top));
        } else {
            // The signed conversion is the quick one. To it, the size of the least int is negative.
            String conversion = signed || bits(size) < Integer.SIZE ? "sitofp" : "uitofp";
            Operand bottom = code.cast(conversion, code.resize(size, I32, false), real);
            ratio = code.binary("fdiv", top, signed ? code.intrinsic("fabs", bottom) : bottom);
        }
        Operand quotient =
                code.resize(code.cast("fptosi", ratio, I32), dividend.type().element(), true);
        // Only a division by 1 gives more than an int holds.
        return withRemainder(
                dividend, size, fitsInt ? quotient : code.select(code.compare("eq", size, 1), dividend, quotient));
    }

    /** For longs. */
    private Result unsigned(Operand dividend, boolean fitsHalf, Operand size) {
        if (fitsHalf) {
            return withRemainder(dividend, size, exactDigit(dividend, size));
        }
        Long known = size.known();
        return known == null
                ? inTwoDigits(dividend, size)
                : withRemainder(dividend, size, new WideProducts(code).quotient(dividend, signed, known));
    }

    /** Long division in digits of 32 bits. The estimate of the second may be one too small. */
    private Result inTwoDigits(Operand dividend, Operand size) {
        Operand divisor = spread(size, dividend);
        Operand first = exactDigit(code.binary("lshr", dividend, dividend.like(Integer.SIZE)), size);
        Operand rest = code.binary("sub", dividend, toHighHalf(code.binary("mul", first, divisor)));
        Operand inverse = inverse(size);
        Operand lowInverse = code.binary("fmul", inverse, real(inverse, TWICE_AS_FAR_BELOW));
        Operand second = wholePart(code.cast("uitofp", rest, F64), lowInverse);
        rest = code.binary("sub", rest, code.binary("mul", second, divisor));
        Operand minusOneIfShort = code.resize(code.compare("uge", rest, divisor), I64, true);
        Operand quotient = code.binary("sub", code.binary("or", toHighHalf(first), second), minusOneIfShort);
        Operand remainder = code.binary("sub", rest, code.and(minusOneIfShort, divisor));
        return new Result(quotient, remainder);
    }

    /** The quotient of longs that fit 32 bits. */
    private Operand exactDigit(Operand dividend, Operand size) {
        Operand shifted = code.bitcast(
                code.binary("or", dividend, dividend.like(Double.doubleToRawLongBits(ROUNDER))),
                dividend.type().withElement(F64));
        return wholePart(code.binary("fsub", shifted, real(shifted, ROUNDER)), inverse(size));
    }

    /** Of a product below 2^32, as longs. */
    private Operand wholePart(Operand value, Operand factor) {
        Operand whole = code.intrinsic("floor", code.binary("fmul", value, spread(factor, value)));
        Operand bits = code.bitcast(
                code.binary("fadd", whole, real(whole, ROUNDER)), whole.type().withElement(I64));
        return code.and(bits, bits.like(LOW_HALF));
    }

    /** Just too large, so that a whole quotient is never missed. */
    private Operand inverse(Operand size) {
        Operand bottom = code.cast("uitofp", size, F64);
        return code.binary("fdiv", real(bottom, JUST_ABOVE_ONE), bottom);
    }

    private Result withRemainder(Operand dividend, Operand size, Operand quotient) {
        return new Result(quotient, code.binary("sub", dividend, code.binary("mul", quotient, spread(size, quotient))));
    }

    /** The value, negated where the other is negative. */
    private Operand withSignOf(Operand other, Operand value) {
        Operand sign =
                spread(code.resize(code.compare("slt", other, 0), other.type().element(), true), value);
        return code.binary("sub", code.binary("xor", value, sign), sign);
    }

    private Operand toHighHalf(Operand value) {
        return code.binary("shl", value, value.like(Integer.SIZE));
    }

    private Operand spread(Operand value, Operand like) {
        return value.type().length() == 1 ? code.splat(value, like.type().length()) : value;
    }

    private static int bits(Operand value) {
        return value.type().element().bits();
    }
}

package org.cruller.backend.codegen;

import static java.math.BigInteger.ONE;
import static org.cruller.backend.ir.Type.I32;
import static org.cruller.backend.ir.Type.I64;

import java.math.BigInteger;
import org.cruller.backend.ir.Type;

/** The high halves of products of unsigned longs, and the division by a constant that follows from them. */
final class WideProducts {
    private static final long LOW_HALF = 0xffffffffL;

    private final Code code;

    WideProducts(Code code) {
        this.code = code;
    }

    Operand high(Operand x, Operand y) {
        if (x.type().length() == 1) {
            Type wide = new Type.Int(2 * Long.SIZE);
            Operand product = code.binary("mul", code.resize(x, wide, false), code.resize(y, wide, false));
            return code.resize(shiftRight(product, Long.SIZE), I64, false);
        }
        // Long multiplication in 32-bit digits, which vector units can multiply.
        Operand carry = highDigitByShuffle(code.binary("mul", lowDigit(x), lowDigit(y)));
        Operand first = code.add(code.binary("mul", highDigit(x), lowDigit(y)), carry);
        Operand second = code.add(code.binary("mul", lowDigit(x), highDigit(y)), lowDigit(first));
        Operand carries = code.add(highDigit(first), highDigit(second));
        return code.add(code.binary("mul", highDigit(x), highDigit(y)), carries);
    }

    /**
     * Multiplies by the divisor's inverse, rounded up (Granlund and Montgomery, PLDI 1994).
     *
     * @param halfRange whether the dividend is at most 2^63
     * @param divisor unsigned, and neither 0 nor a power of two
     */
    Operand quotient(Operand dividend, boolean halfRange, long divisor) {
        BigInteger size = new BigInteger(Long.toUnsignedString(divisor));
        int shift = size.bitLength() - 1;
        BigInteger power = ONE.shiftLeft(Long.SIZE + shift);
        BigInteger inverse = power.divide(size).add(ONE);
        if (halfRange || inverse.multiply(size).subtract(power).bitLength() <= shift) {
            return shiftRight(high(dividend, dividend.like(inverse.longValue())), shift);
        }
        // The inverse needs 65 bits. The highest adds the dividend, in a way that cannot overflow.
        long lowBits = power.shiftLeft(1).divide(size).add(ONE).longValue();
        Operand part = high(dividend, dividend.like(lowBits));
        return shiftRight(code.add(shiftRight(code.binary("sub", dividend, part), 1), part), shift);
    }

    private Operand lowDigit(Operand value) {
        return code.and(value, value.like(LOW_HALF));
    }

    private Operand highDigit(Operand value) {
        return shiftRight(value, Integer.SIZE);
    }

    // LLVM takes a shifted product for one of ints, and then spends six shuffles on packing and unpacking them.
    private Operand highDigitByShuffle(Operand value) {
        int count = 2 * value.type().length();
        Operand digits = code.bitcast(value, new Type.Vector(I32, count));
        return code.bitcast(code.shuffle(digits, digits.like(0), count, i -> i % 2 == 0 ? i + 1 : count), value.type());
    }

    private Operand shiftRight(Operand value, int count) {
        return code.binary("lshr", value, value.like(count));
    }
}

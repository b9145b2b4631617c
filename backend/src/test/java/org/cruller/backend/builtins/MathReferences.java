package org.cruller.backend.builtins;

import static java.lang.Double.NaN;
import static java.lang.Math.PI;
import static java.lang.Math.abs;
import static java.lang.Math.copySign;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;

/** The math functions that Java lacks, with the special cases that OpenCL C specifies. */
final class MathReferences {
    private MathReferences() {}

    static double trunc(double x) {
        return x < 0 ? Math.ceil(x) : Math.floor(x);
    }

    static double round(double x) {
        return abs(x - trunc(x)) >= 0.5 ? trunc(x) + Math.signum(x) : trunc(x);
    }

    static double fmin(double x, double y) {
        return Double.isNaN(x) ? y : Double.isNaN(y) ? x : Math.min(x, y);
    }

    static double fmax(double x, double y) {
        return -fmin(-x, -y);
    }

    static double pow(double x, double y) {
        return x == 1 || (x == -1 && Double.isInfinite(y)) ? 1 : StrictMath.pow(x, y);
    }

    static double powr(double x, double y) {
        boolean undefined = x < 0 || Double.isNaN(x) || (y == 0 && (x == 0 || Double.isInfinite(x)));
        return undefined ? NaN : StrictMath.pow(abs(x), y);
    }

    static double rootn(double x, int n) {
        if (n == 0 || (x < 0 && n % 2 == 0)) {
            return NaN;
        }
        // Whole powers of two come out first, so that rounding the exponent costs little.
        int octaves = isOrdinary(x) ? exponent(x) / n : 0;
        double root = Math.scalb(StrictMath.pow(Math.scalb(abs(x), -octaves * n), 1.0 / n), octaves);
        return n % 2 == 0 ? root : copySign(root, x);
    }

    static double sinpi(double x) {
        double r = Math.IEEEremainder(x, 2);
        r = abs(r) > 0.5 ? copySign(1, r) - r : r;
        return r == 0 ? copySign(0, x) : StrictMath.sin(PI * r);
    }

    static double cospi(double x) {
        return sinpi(0.5 - abs(Math.IEEEremainder(x, 2))) + 0.0;
    }

    static boolean isOrdinary(double x) {
        return x != 0 && Double.isFinite(x);
    }

    static int exponent(double x) {
        return abs(x) < Double.MIN_NORMAL ? Math.getExponent(x * 0x1p64) - 64 : Math.getExponent(x);
    }

    /** Rounds once, unlike {@link Math#scalb}. */
    static double ldexp(double x, int n) {
        if (!isOrdinary(x)) {
            return x;
        }
        BigDecimal power = BigDecimal.valueOf(n < 0 ? 0.5 : 2).pow((int) Math.min(abs((long) n), 2200));
        return new BigDecimal(x).multiply(power).doubleValue();
    }

    static double quotientBits(double x, double y) {
        if (!Double.isFinite(x) || !isOrdinary(y)) {
            return 0;
        }
        BigInteger quotient = new BigDecimal(x)
                .divide(new BigDecimal(y), 0, RoundingMode.HALF_EVEN)
                .toBigInteger();
        return quotient.remainder(BigInteger.valueOf(128)).intValue();
    }

    static double fract(double x, Precision precision) {
        return x == 0 || Double.isInfinite(x) ? copySign(0, x) : Math.min(x - Math.floor(x), precision.nextDown(1));
    }

    static double nextafter(double x, double y, Precision precision) {
        return x < y ? precision.nextUp(x) : x > y ? precision.nextDown(x) : x == y ? y : NaN;
    }
}

package org.cruller.backend.builtins;

import java.util.Locale;

/** One of OpenCL C's three types of reals, whose values a double holds exactly. */
enum Precision {
    HALF(10, 15),
    FLOAT(23, 127),
    DOUBLE(52, 1023);

    final int fractionBits;
    final int maxExponent;

    Precision(int fractionBits, int maxExponent) {
        this.fractionBits = fractionBits;
        this.maxExponent = maxExponent;
    }

    String typeName() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The distance from a value of this magnitude to the next one up. */
    double ulp(double value) {
        return Math.scalb(1.0, Math.clamp(Math.getExponent(value), 1 - maxExponent, maxExponent) - fractionBits);
    }

    double greatest() {
        return Math.scalb(2 - ulp(1), maxExponent);
    }

    double leastNormal() {
        return Math.scalb(1.0, 1 - maxExponent);
    }

    double round(double value) {
        double rounded = Math.rint(value / ulp(value)) * ulp(value);
        return Math.abs(rounded) > greatest() ? Math.copySign(Double.POSITIVE_INFINITY, value) : rounded;
    }

    double nextUp(double value) {
        if (value == Double.NEGATIVE_INFINITY) {
            return -greatest();
        }
        double next = round(value + ulp(value < 0 ? Math.nextUp(value) : value));
        return next == 0 ? -0.0 : next;
    }

    double nextDown(double value) {
        return -nextUp(-value);
    }

    /** How many ulp a result is off. Infinity counts as the number after the greatest; a NaN or a zero must match. */
    double error(double result, double exact) {
        if (Double.compare(result, round(exact)) == 0) {
            return 0;
        }
        if (Double.isNaN(result) || Double.isNaN(exact) || exact == 0) {
            return Double.POSITIVE_INFINITY;
        }
        if (Double.isInfinite(result)) {
            return Math.abs(Math.copySign(greatest(), result) - exact) / ulp(exact) + 1;
        }
        return Math.abs(result - exact) / ulp(exact);
    }
}

package org.cruller.backend.builtins;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.HexFormat;

/**
 * Writes a finite magnitude as C's printf does. {@link java.util.Formatter} will not do: it rounds the shortest
 * decimal form half up, where C rounds the exact value half to even.
 *
 * @param alternate whether the {@code #} flag keeps the point and the trailing zeros
 */
record RealDigits(double magnitude, boolean alternate) {
    private static final int FRACTION_BITS = 52;
    private static final int FRACTION_DIGITS = FRACTION_BITS / 4;

    /** {@code %f}. */
    String fixed(int places) {
        String text = new BigDecimal(magnitude)
                .setScale(places, RoundingMode.HALF_EVEN)
                .toPlainString();
        return places == 0 && alternate ? text + "." : text;
    }

    /** {@code %e}. */
    String scientific(int places) {
        BigDecimal rounded = rounded(places + 1);
        int exponent = exponent(rounded);
        String digits = rounded.unscaledValue().toString();
        String fraction = digits.substring(1) + "0".repeat(places + 1 - digits.length());
        return pointed(digits.substring(0, 1), fraction)
                + (exponent < 0 ? "e-" : "e+")
                + (Math.abs(exponent) < 10 ? "0" : "")
                + Math.abs(exponent);
    }

    /** {@code %g}. */
    String general(int significant) {
        BigDecimal rounded = rounded(significant);
        int exponent = exponent(rounded);
        int shown = alternate ? significant : rounded.stripTrailingZeros().precision();
        return exponent < -4 || exponent >= significant
                ? scientific(shown - 1)
                : fixed(Math.max(0, shown - 1 - exponent));
    }

    /** {@code %a} with as many places as it takes, and without its {@code 0x}. */
    String hexadecimal() {
        return hexadecimal(Math.max(0, FRACTION_DIGITS - Long.numberOfTrailingZeros(significand()) / 4));
    }

    String hexadecimal(int places) {
        int kept = Math.min(places, FRACTION_DIGITS);
        // Exact, as a significand fits a double.
        long rounded = (long) Math.rint(Math.scalb((double) significand(), 4 * kept - FRACTION_BITS));
        String digits = HexFormat.of().toHexDigits(rounded, kept + 1) + "0".repeat(places - kept);
        int exponent = binaryExponent();
        return pointed(digits.substring(0, 1), digits.substring(1)) + (exponent < 0 ? "p" : "p+") + exponent;
    }

    private long significand() {
        return (long) Math.scalb(magnitude, FRACTION_BITS - binaryExponent());
    }

    private int binaryExponent() {
        return magnitude == 0 ? 0 : Math.max(Math.getExponent(magnitude), Double.MIN_EXPONENT);
    }

    private BigDecimal rounded(int significant) {
        return new BigDecimal(magnitude).round(new MathContext(significant, RoundingMode.HALF_EVEN));
    }

    private static int exponent(BigDecimal value) {
        return value.precision() - value.scale() - 1;
    }

    private String pointed(String whole, String fraction) {
        return fraction.isEmpty() && !alternate ? whole : whole + "." + fraction;
    }
}

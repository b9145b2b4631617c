package org.cruller.emulator.fault;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Times and sizes as users type them. What cannot be read gives an {@link IllegalArgumentException}. */
public final class Quantities {
    private static final Pattern TIME = Pattern.compile("(\\d{1,9}(?:\\.\\d*)?|\\.\\d+) ?(us|ms|s|)");
    private static final Pattern SIZE = Pattern.compile("(\\d{1,15}(?:\\.\\d*)?) ?(?:([KMGT])I?)?B?");

    private Quantities() {}

    /** Above zero, and in seconds unless it ends in {@code ms} or {@code us}. */
    public static Duration time(String text) {
        Matcher time = TIME.matcher(text.strip());
        long nanos = !time.matches()
                ? 0
                : new BigDecimal(time.group(1))
                        .scaleByPowerOfTen(
                                switch (time.group(2)) {
                                    case "us" -> 3;
                                    case "ms" -> 6;
                                    default -> 9;
                                })
                        .longValue();
        if (nanos == 0) {
            throw new IllegalArgumentException("'" + text + "' is no time above 0, such as 2.5, 2s or 20ms");
        }
        return Duration.ofNanos(nanos);
    }

    /** In bytes unless it ends in K, M, G or T, which are powers of 1024. */
    public static long size(String text) {
        Matcher size = SIZE.matcher(text.strip().toUpperCase(Locale.ROOT));
        if (!size.matches()) {
            throw new IllegalArgumentException("'" + text + "' is no size, such as 65536, 64K, 512M or 2G");
        }
        int unit = size.group(2) == null ? 0 : "KMGT".indexOf(size.group(2)) + 1;
        return (long) Math.scalb(Double.parseDouble(size.group(1)), 10 * unit);
    }

    /** In seconds, without trailing zeros. */
    public static String show(Duration time) {
        return BigDecimal.valueOf(time.toNanos(), 9).stripTrailingZeros().toPlainString() + " s";
    }
}

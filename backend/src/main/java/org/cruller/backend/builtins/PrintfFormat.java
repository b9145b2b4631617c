package org.cruller.backend.builtins;

import java.util.List;
import java.util.Locale;
import java.util.Queue;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One conversion specification of OpenCL C's printf: C99's, with vectors. */
record PrintfFormat(String flags, int width, int precision, String length, char conversion) {
    /** A scalar, vector or pointer that the kernel passed, with the text that it points to if that is known. */
    record Argument(
            List<Long> elements, int elementBytes, @Nullable String string) {}

    private static final int NO_PRECISION = -1;

    /** The most that four digits can say. Larger fields would let a small record claim any amount of memory. */
    private static final int MAX_FIELD = 9999;

    private static final Pattern SPECIFICATION = Pattern.compile("%(?<flags>[-+ #0]*+)(?<width>\\*|\\d{1,4})?"
            + "(?:\\.(?<precision>\\*|\\d{0,4}))?(?:v(?:2|3|4|8|16))?(?<length>hh|hl|ll|[hlzjt]|)"
            + "(?<conversion>[diouxXfFeEgGaAcsp%])");

    /** Appends what printf prints. A specification that is malformed or has no argument stays as it is written. */
    static void append(StringBuilder text, String format, Queue<Argument> arguments) {
        Matcher match = SPECIFICATION.matcher(format);
        int done = 0;
        while (match.find()) {
            text.append(format, done, match.start());
            done = match.end();
            if (match.group("conversion").equals("%")) {
                text.append('%');
                continue;
            }
            PrintfFormat specification = parse(match, arguments);
            Argument argument = arguments.poll();
            if (argument == null) {
                text.append(match.group());
                continue;
            }
            String separator = "";
            for (long element : argument.elements()) {
                text.append(separator).append(specification.convert(element, argument));
                separator = ",";
            }
        }
        text.append(format, done, format.length());
    }

    private static PrintfFormat parse(Matcher match, Queue<Argument> arguments) {
        int width = number(match.group("width"), 0, arguments);
        int precision = number(match.group("precision"), NO_PRECISION, arguments);
        return new PrintfFormat(
                match.group("flags") + (width < 0 ? "-" : ""),
                Math.abs(width),
                Math.max(precision, NO_PRECISION),
                match.group("length"),
                match.group("conversion").charAt(0));
    }

    private static int number(@Nullable String digits, int absent, Queue<Argument> arguments) {
        if (digits == null) {
            return absent;
        }
        if (digits.equals("*")) {
            Argument given = arguments.poll();
            return given == null ? absent : Math.clamp(given.elements().getFirst(), -MAX_FIELD, MAX_FIELD);
        }
        return digits.isEmpty() ? 0 : Integer.parseInt(digits);
    }

    private String convert(long element, Argument argument) {
        String text =
                switch (conversion) {
                    case 'c' -> pad("", String.valueOf((char) (element & 0xff)), false);
                    case 's' -> pad("", cut(argument.string() == null ? "(null)" : argument.string()), false);
                    case 'p' -> pad("0x", Long.toHexString(element), true);
                    case 'd', 'i', 'o', 'u', 'x', 'X' -> integer(element, argument.elementBytes());
                    default -> real(Double.longBitsToDouble(element));
                };
        return Character.isUpperCase(conversion) ? text.toUpperCase(Locale.ROOT) : text;
    }

    private String cut(String string) {
        return precision == NO_PRECISION || precision > string.length() ? string : string.substring(0, precision);
    }

    private String integer(long element, int elementBytes) {
        int askedBytes =
                switch (length) {
                    case "hh" -> 1;
                    case "h" -> 2;
                    case "", "hl" -> 4;
                    default -> 8;
                };
        int unused = Long.SIZE - Byte.SIZE * Math.min(askedBytes, elementBytes);
        boolean signed = conversion == 'd' || conversion == 'i';
        boolean hexadecimal = conversion == 'x' || conversion == 'X';
        long value = signed ? element << unused >> unused : element << unused >>> unused;
        boolean negative = signed && value < 0;
        int radix = hexadecimal ? 16 : conversion == 'o' ? 8 : 10;
        String digits = value == 0 && precision == 0 ? "" : Long.toUnsignedString(negative ? -value : value, radix);
        digits = "0".repeat(Math.max(0, precision - digits.length())) + digits;
        if (has('#') && conversion == 'o' && !digits.startsWith("0")) {
            digits = "0" + digits;
        }
        String prefix = signed ? sign(negative) : has('#') && hexadecimal && value != 0 ? "0x" : "";
        return pad(prefix, digits, precision == NO_PRECISION);
    }

    private String real(double value) {
        // A NaN's sign depends on which instruction made it, so it is not shown.
        String sign = sign(!Double.isNaN(value) && Double.doubleToRawLongBits(value) < 0);
        if (!Double.isFinite(value)) {
            return pad(sign, Double.isNaN(value) ? "nan" : "inf", false);
        }
        RealDigits digits = new RealDigits(Math.abs(value), has('#'));
        int places = precision == NO_PRECISION ? 6 : precision;
        return switch (Character.toLowerCase(conversion)) {
            case 'f' -> pad(sign, digits.fixed(places), true);
            case 'e' -> pad(sign, digits.scientific(places), true);
            case 'g' -> pad(sign, digits.general(Math.max(places, 1)), true);
            default ->
                pad(sign + "0x", precision == NO_PRECISION ? digits.hexadecimal() : digits.hexadecimal(places), true);
        };
    }

    private String sign(boolean negative) {
        return negative ? "-" : has('+') ? "+" : has(' ') ? " " : "";
    }

    private String pad(String prefix, String body, boolean zerosAllowed) {
        int missing = Math.max(0, width - prefix.length() - body.length());
        if (has('-')) {
            return prefix + body + " ".repeat(missing);
        }
        return zerosAllowed && has('0') ? prefix + "0".repeat(missing) + body : " ".repeat(missing) + prefix + body;
    }

    private boolean has(char flag) {
        return flags.indexOf(flag) >= 0;
    }
}

package org.cruller.emulator.fault;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.cruller.intel.drm.Errno;
import org.jspecify.annotations.Nullable;

/** Reads the text of {@code --fault}: rules of the form {@code NAME[=VALUE][@WHEN]}, with commas between them. */
public final class FaultSpec {
    private static final Pattern RULE = Pattern.compile("([^=@]*+)(?:=([^=@]*+))?(?:@([^=@]*+))?");
    private static final Pattern SEED = Pattern.compile("seed\\s*=\\s*(\\d{1,18})");
    private static final Pattern WHEN = Pattern.compile("(every)? ?(\\d{1,18})(\\+)?|(\\d+(?:\\.\\d*)?) ?%");

    private FaultSpec() {}

    /** Throws an {@link IllegalArgumentException} that names the rule and what is wrong with it. */
    public static List<Fault> parse(String spec) {
        List<String> rules = new ArrayList<>();
        long seed = 1;
        for (String part : spec.split(",", -1)) {
            Matcher given = SEED.matcher(part.strip());
            if (given.matches()) {
                seed = Long.parseLong(given.group(1));
            } else if (!part.isBlank()) {
                rules.add(part.strip());
            }
        }
        List<Fault> faults = new ArrayList<>();
        for (String rule : rules) {
            try {
                faults.add(fault(rule, seed));
            } catch (IllegalArgumentException e) {
                throw new IllegalArgumentException("in the fault '" + rule + "': " + e.getMessage(), e);
            }
        }
        return faults;
    }

    private static Fault fault(String text, long seed) {
        Matcher rule = RULE.matcher(text);
        if (!rule.matches()) {
            throw new IllegalArgumentException("a rule is NAME[=VALUE][@WHEN]");
        }
        String name = rule.group(1).strip();
        String value = rule.group(2) == null ? null : rule.group(2).strip();
        // Each rule has a series of its own, which adding another rule does not change.
        When when = rule.group(3) == null ? null : when(rule.group(3).strip(), seed * 31 + name.hashCode());
        When orAlways = when == null ? When.always() : when;
        When orFirst = when == null ? new When.Nth(1) : when;
        if (when != null && List.of("memory", "wrap", "shuffle").contains(name)) {
            throw new IllegalArgumentException(name + " holds all the time, and takes no @");
        }
        if (value != null && List.of("lost", "wrap", "shuffle").contains(name)) {
            throw new IllegalArgumentException(name + " takes no value");
        }
        return switch (name) {
            case "eintr" -> new Fault.Storm(Errno.EINTR, count(or(value, "10")), orAlways);
            case "eagain" -> new Fault.Storm(Errno.EAGAIN, count(or(value, "10")), orAlways);
            case "memory" -> new Fault.MemoryLimit(Quantities.size(or(value, "")));
            case "hang" -> new Fault.Hang(Quantities.time(or(value, "100ms")), orFirst);
            case "lost" -> new Fault.Lost(orFirst);
            case "delay" -> new Fault.Delay(Quantities.time(or(value, "10ms")), orAlways);
            case "wrap" -> new Fault.Wrap();
            case "shuffle" -> new Fault.Shuffle(seed);
            case "seed" -> throw new IllegalArgumentException("a seed is a whole number, as in seed=7");
            default -> new Fault.Fail(name, errno(or(value, "EIO")), orAlways);
        };
    }

    private static When when(String text, long seed) {
        if (text.equals("every")) {
            return When.always();
        }
        Matcher when = WHEN.matcher(text);
        if (!when.matches() || (when.group(1) != null && when.group(3) != null)) {
            throw new IllegalArgumentException("'" + text + "' is none of 3, 3+, every, every3 and 10%");
        }
        if (when.group(4) != null) {
            return new When.Share(Double.parseDouble(when.group(4)) / 100, seed);
        }
        long n = Long.parseLong(when.group(2));
        return when.group(1) != null ? new When.Every(n) : when.group(3) != null ? new When.From(n) : new When.Nth(n);
    }

    private static int errno(String text) {
        String name = text.toUpperCase(Locale.ROOT);
        for (int errno = 1; errno <= Fault.Fail.MAX_ERRNO; errno++) {
            if (Errno.name(errno).equals(name) || text.equals(Integer.toString(errno))) {
                return errno;
            }
        }
        throw new IllegalArgumentException(
                "'" + text + "' is no errno of i915's; give one such as ENOMEM, or a number");
    }

    private static int count(String text) {
        if (!text.matches("\\d{1,9}")) {
            throw new IllegalArgumentException("'" + text + "' is no count");
        }
        return Integer.parseInt(text);
    }

    private static String or(@Nullable String value, String otherwise) {
        return value == null ? otherwise : value;
    }
}

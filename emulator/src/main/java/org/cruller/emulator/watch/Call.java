package org.cruller.emulator.watch;

import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.util.Map;

/**
 * A callback or an ioctl that has returned, with its values in words.
 *
 * @param name such as {@code Gpgpu.flush} or {@code GEM_CREATE}
 * @param target the object that a callback was made on, such as {@code buffer#2}; empty for a call on the node
 * @param arguments for an ioctl, the members of its structure as they went in
 * @param result for an ioctl, with the members that it changed
 * @param start a reading of {@link System#nanoTime}, as is the end
 */
public record Call(
        String name,
        String target,
        Map<String, String> arguments,
        String result,
        boolean hasFailed,
        long start,
        long end) {
    public Duration time() {
        return Duration.ofNanos(end - start);
    }

    public boolean isCallback() {
        return !target.isEmpty();
    }

    /** As the log has it. */
    @Override
    public String toString() {
        String called = isCallback() ? target + name.substring(name.indexOf('.')) : name;
        return called + "(" + join(arguments) + ")" + (result.isEmpty() ? "" : " = " + result);
    }

    static String join(Map<String, String> values) {
        return values.entrySet().stream()
                .map(value -> value.getKey() + "=" + value.getValue())
                .collect(joining(", "));
    }
}

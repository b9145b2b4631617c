package org.cruller.junit;

import static java.util.stream.Collectors.joining;

import java.util.List;
import org.cruller.emulator.watch.Call;
import org.junit.jupiter.api.Assertions;

/**
 * Callbacks or ioctls, in the order in which they returned. A callback may be named in full, as {@code Gpgpu.flush}, or
 * as {@code flush}. An assertion that fails lists the calls.
 */
public record Calls(List<Call> all) {
    public Calls named(String name) {
        return new Calls(all.stream().filter(call -> isNamed(call, name)).toList());
    }

    public Calls failed() {
        return new Calls(all.stream().filter(Call::hasFailed).toList());
    }

    public List<String> names() {
        return all.stream().map(Call::name).toList();
    }

    public Calls assertCount(String name, int expected) {
        Assertions.assertEquals(expected, named(name).all.size(), () -> "calls of " + name + " in\n" + this + "\n");
        return this;
    }

    /** Other calls may come between. */
    public Calls assertInOrder(String... names) {
        Sequences.assertInOrder(all, List.of(names), Calls::isNamed, this);
        return this;
    }

    public Calls assertNoneFailed() {
        Assertions.assertTrue(failed().all.isEmpty(), () -> "these calls failed:\n" + failed() + "\n");
        return this;
    }

    @Override
    public String toString() {
        return all.stream().map(Call::toString).collect(joining("\n"));
    }

    private static boolean isNamed(Call call, String name) {
        return call.name().equals(name) || call.name().endsWith("." + name);
    }
}

package org.cruller.junit;

import static java.util.stream.Collectors.joining;

import java.util.List;
import org.cruller.intel.dump.Decoded;
import org.junit.jupiter.api.Assertions;

/** A decoded batch, with the names that {@code cruller batch} shows. An assertion that fails prints the batch. */
public record Batch(List<Decoded> commands) {
    /** The commands, or the pieces of state under them, that have a name. */
    public List<Decoded> all(String name) {
        return commands.stream()
                .flatMap(Decoded::flatten)
                .filter(part -> part.name().equals(name))
                .toList();
    }

    /** Fails unless there is just one. */
    public Decoded only(String name) {
        List<Decoded> found = all(name);
        Assertions.assertEquals(1, found.size(), () -> name + " in\n" + this);
        return found.getFirst();
    }

    public Batch assertField(String name, String field, long expected) {
        Assertions.assertEquals(expected, only(name).field(field), () -> field + " of\n" + only(name));
        return this;
    }

    /** Other commands may come between. */
    public Batch assertInOrder(String... names) {
        Sequences.assertInOrder(
                commands, List.of(names), (command, name) -> command.name().equals(name), this);
        return this;
    }

    @Override
    public String toString() {
        return commands.stream().map(Decoded::toString).collect(joining());
    }
}

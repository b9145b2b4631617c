package org.cruller.backend.gen9.translate;

import org.cruller.backend.codegen.Operand;
import org.jspecify.annotations.Nullable;

/**
 * What an arithmetic instruction gives for a slice.
 *
 * @param value in the destination's type
 * @param flags the conditions for the flags, if they are not simply a test of the value
 * @param second what goes to the accumulator or after the destination, if that is not the value
 */
record Outcome(
        Operand value, @Nullable Operand flags, @Nullable Operand second) {
    static Outcome of(Operand value) {
        return new Outcome(value, null, null);
    }
}

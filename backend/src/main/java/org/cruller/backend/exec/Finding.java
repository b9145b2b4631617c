package org.cruller.backend.exec;

import java.util.List;
import java.util.Locale;
import org.cruller.backend.abi.Size3;
import org.cruller.backend.ir.SourceLine;

/** A fault in a kernel or in its host program. Accesses out of bounds are always found, the rest only by checks. */
public sealed interface Finding permits MemoryFault, Finding.Checked {
    /** The variable that turns checks on, if it is 1. */
    String CHECK_VARIABLE = "CRULLER_CHECK";

    /** What is wrong. */
    enum Kind {
        OUT_OF_BOUNDS,
        MISALIGNED,
        RACE,
        DIVERGENCE,
        UNINITIALISED,
        FORBIDDEN_ACCESS,
        API_MISUSE,
        UNMAPPED_ACCESS,
        LEAK;

        /** As users write it, such as {@code out-of-bounds}. */
        public String label() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /** What a check found. */
    record Checked(Kind kind, String kernel, SourceLine source, List<Size3> workItems, String describe)
            implements Finding {}

    /** A finding with no place in a kernel's source. */
    static Finding onHost(Kind kind, String kernel, String description) {
        return new Checked(kind, kernel, SourceLine.UNKNOWN, List.of(), description);
    }

    Kind kind();

    /** Its name, or empty if no kernel is involved. */
    String kernel();

    SourceLine source();

    /** The global ids of those involved, beginning with the one at the {@link #source}. */
    List<Size3> workItems();

    /** All of this as one line for the user. */
    String describe();
}

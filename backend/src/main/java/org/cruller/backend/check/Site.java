package org.cruller.backend.check;

import org.cruller.backend.ir.SourceLine;
import org.cruller.backend.vectorize.Region;

/** What a {@code CHECK} instruction announces. Those that are about an access give its offset as their first value. */
sealed interface Site {
    /** A load, store or atomic is next. A store also gives its elements. */
    record Access(SourceLine source, Region region, AccessKind kind, int elementBytes, int count, int alignment)
            implements Site {
        int bytes() {
            return elementBytes * count;
        }
    }

    /** The access that is next lacks the alignment of its type. */
    record Misaligned(Access access) implements Site {}

    /** An uninitialised value matters here, in the way that {@code use} says. */
    record Uninitialised(SourceLine source, String use) implements Site {}

    /** Work-items have come to a barrier. Gives its flags. */
    record Arrival(SourceLine source) implements Site {}

    /** Work-items have come to something that their whole sub-group must come to. */
    record Meeting(SourceLine source, boolean isBarrier) implements Site {}

    /** What needs no place in the source. */
    enum Step implements Site {
        GROUP_BEGINS,
        BARRIER_PASSED,
        FENCE
    }
}

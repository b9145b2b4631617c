package org.cruller.backend.exec;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/**
 * The code that a dispatch was last given, and what that choice rested on. Most launches are like the one before, and
 * until the JIT compiler is done, choosing again would take longer than a short kernel runs.
 */
final class LastChoice {
    private long[] payload = new long[0];
    private long[] next = new long[0];
    private @Nullable Object chooser;
    private @Nullable NativeKernel code;

    /** For any change to the dispatch outside its payload. */
    void forget() {
        chooser = null;
    }

    /**
     * The same code if nothing that matters has changed; else null, and the caller must then {@link #remember}.
     *
     * @param relevant the bits of the payload that the chooser looks at
     */
    @Nullable
    NativeKernel find(Object asker, MemorySegment current, long[] relevant) {
        if (next.length < relevant.length) {
            next = new long[relevant.length];
        }
        MemorySegment.copy(current, JAVA_LONG_UNALIGNED, 0, next, 0, relevant.length);
        boolean same = asker == chooser;
        for (int i = 0; same && i < relevant.length; i++) {
            same = ((next[i] ^ payload[i]) & relevant[i]) == 0;
        }
        return same ? code : null;
    }

    void remember(Object asker, NativeKernel chosen) {
        long[] old = payload;
        payload = next;
        next = old;
        chooser = asker;
        code = chosen;
    }
}

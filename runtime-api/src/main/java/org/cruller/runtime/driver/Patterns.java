package org.cruller.runtime.driver;

import java.lang.foreign.MemorySegment;

/** Fills memory on one thread. */
public final class Patterns {
    /** A fill copies from a block of the pattern that stays in the first-level cache. */
    private static final long BLOCK_BYTES = 16 << 10;

    private Patterns() {}

    /** Repeats a pattern, whose size is a power of two, over all of the destination. */
    public static void fill(MemorySegment destination, MemorySegment pattern) {
        if (Long.bitCount(pattern.byteSize()) != 1) {
            throw new IllegalArgumentException("a pattern cannot have " + pattern.byteSize() + " bytes");
        }
        long filled = Math.min(pattern.byteSize(), destination.byteSize());
        destination.copyFrom(pattern.asSlice(0, filled));
        while (filled < destination.byteSize()) {
            long count = Math.min(Math.min(filled, BLOCK_BYTES), destination.byteSize() - filled);
            MemorySegment.copy(destination, 0, destination, filled, count);
            filled += count;
        }
    }
}

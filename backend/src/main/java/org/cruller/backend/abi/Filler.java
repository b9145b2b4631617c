package org.cruller.backend.abi;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;

/**
 * What memory holds, with checks on, until something is written there. Marking the bytes themselves follows every way
 * of writing and copying them, the host's plain stores to shared virtual memory included.
 */
public final class Filler {
    /** Unlikely as an int, a float or a pixel. As an index it is out of bounds, and as a count it is negative. */
    public static final int WORD = 0x9d6b17c3;

    private static final int FIRST_BYTES = 64;

    private Filler() {}

    /** Fills memory whose words are counted from its start. */
    public static void fill(MemorySegment memory) {
        long size = memory.byteSize();
        for (int i = 0; i < Math.min(size, FIRST_BYTES); i++) {
            memory.set(JAVA_BYTE, i, (byte) (WORD >>> (i % Integer.BYTES * Byte.SIZE)));
        }
        for (long done = FIRST_BYTES; done < size; done *= 2) {
            MemorySegment.copy(memory, 0, memory, done, Math.min(done, size - done));
        }
    }
}

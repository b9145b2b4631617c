package org.cruller.intel.gen9;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.lang.foreign.MemorySegment;
import org.cruller.runtime.driver.Timestamps;

/** What a batch records of one walker: four 64-bit fields of raw ticks, at these byte offsets. */
public final class TimestampPacket {
    public static final int CONTEXT_START_OFFSET = 0;
    public static final int GLOBAL_START_OFFSET = 8;
    public static final int CONTEXT_END_OFFSET = 16;
    public static final int GLOBAL_END_OFFSET = 24;
    public static final int BYTES = 32;

    private TimestampPacket() {}

    /** The counters as the batch stored them: 32 bits of the context's, and 36 of the device's. */
    public static Timestamps read(MemorySegment memory, long offset) {
        return new Timestamps(
                Integer.toUnsignedLong(memory.get(JAVA_INT_UNALIGNED, offset + CONTEXT_START_OFFSET)),
                memory.get(JAVA_LONG_UNALIGNED, offset + GLOBAL_START_OFFSET),
                Integer.toUnsignedLong(memory.get(JAVA_INT_UNALIGNED, offset + CONTEXT_END_OFFSET)),
                memory.get(JAVA_LONG_UNALIGNED, offset + GLOBAL_END_OFFSET));
    }
}

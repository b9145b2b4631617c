package org.cruller.intel.gen9;

/** What a batch records of one walker: four 64-bit fields of raw ticks, at these byte offsets. */
public final class TimestampPacket {
    public static final int CONTEXT_START_OFFSET = 0;
    public static final int GLOBAL_START_OFFSET = 8;
    public static final int CONTEXT_END_OFFSET = 16;
    public static final int GLOBAL_END_OFFSET = 24;
    public static final int BYTES = 32;

    private TimestampPacket() {}
}

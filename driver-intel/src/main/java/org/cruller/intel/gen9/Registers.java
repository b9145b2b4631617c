package org.cruller.intel.gen9;

/** The render engine's registers. */
public final class Registers {
    /** The clock. The next register holds its high bits. */
    public static final int TIMESTAMP = 0x2358;

    public static final long TIMESTAMP_MASK = (1L << 36) - 1;

    /** A 32-bit clock of the context's own. */
    public static final int CONTEXT_TIMESTAMP = 0x23a8;

    /** Divides the L3 cache, from which local memory is taken. */
    public static final int L3_CONTROL = 0x7034;

    public static final int L3_WITH_LOCAL_MEMORY = 0x60000121;
    public static final int L3_WITHOUT_LOCAL_MEMORY = 0x60000160;
    public static final int L3_LOCAL_MEMORY_ENABLE = 1;

    private Registers() {}
}

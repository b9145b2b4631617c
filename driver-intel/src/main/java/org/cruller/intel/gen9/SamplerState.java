package org.cruller.intel.gen9;

/** SAMPLER_STATE, as far as OpenCL's samplers use it. Those are given as OpenCL C's {@code CLK_} constants combine. */
public final class SamplerState {
    public static final int DWORDS = 4;
    public static final int BYTES = DWORDS * Integer.BYTES;

    private static final Bits MINIFYING_FILTER = new Bits(0, 14, 3);
    private static final Bits MAGNIFYING_FILTER = new Bits(0, 17, 3);
    private static final Bits Y_ADDRESSING = new Bits(3, 3, 3);
    private static final Bits X_ADDRESSING = new Bits(3, 6, 3);
    private static final Bits COUNTS_PIXELS = new Bits(3, 10, 1);

    private static final int NORMALIZED = 0x01;
    private static final int NEAREST = 0x10;
    private static final int LINEAR = 0x20;
    private static final int NO_EQUIVALENT = -1;

    /** For wrap, mirror, clamp, cube and clamp to the border. */
    private static final int[] ADDRESSING = {0x6, 0x8, 0x2, NO_EQUIVALENT, 0x4};

    private SamplerState() {}

    /** Throws {@link IllegalArgumentException} if OpenCL has no such sampler. */
    public static int kernelBits(int[] dwords) {
        int mode = X_ADDRESSING.get(dwords, 0);
        int filter = MAGNIFYING_FILTER.get(dwords, 0);
        if (mode >= ADDRESSING.length
                || ADDRESSING[mode] == NO_EQUIVALENT
                || mode != Y_ADDRESSING.get(dwords, 0)
                || filter > 1
                || filter != MINIFYING_FILTER.get(dwords, 0)) {
            throw new IllegalArgumentException("the emulator lacks a sampler with that addressing or filter");
        }
        return ADDRESSING[mode]
                | (filter == 0 ? NEAREST : LINEAR)
                | (COUNTS_PIXELS.get(dwords, 0) == 0 ? NORMALIZED : 0);
    }
}

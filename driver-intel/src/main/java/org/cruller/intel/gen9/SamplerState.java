package org.cruller.intel.gen9;

import java.util.Arrays;
import org.cruller.backend.abi.SamplerBits;

/** SAMPLER_STATE, as far as OpenCL's samplers use it. Those are given as OpenCL C's {@code CLK_} constants combine. */
public final class SamplerState {
    public static final int DWORDS = 4;
    public static final int BYTES = DWORDS * Integer.BYTES;

    private static final Bits MINIFYING_FILTER = new Bits(0, 14, 3);
    private static final Bits MAGNIFYING_FILTER = new Bits(0, 17, 3);
    private static final Bits BORDER_COLOUR = new Bits(2, 6, 18);
    private static final Bits Z_ADDRESSING = new Bits(3, 0, 3);
    private static final Bits Y_ADDRESSING = new Bits(3, 3, 3);
    private static final Bits X_ADDRESSING = new Bits(3, 6, 3);
    private static final Bits COUNTS_PIXELS = new Bits(3, 10, 1);
    private static final Bits ROUNDS_ADDRESSES = new Bits(3, 13, 6);

    private static final int CLAMP = 2;
    private static final int NO_EQUIVALENT = -1;

    /** For wrap, mirror, clamp, cube and clamp to the border. */
    private static final int[] ADDRESSING = {
        SamplerBits.ADDRESS_REPEAT,
        SamplerBits.ADDRESS_MIRRORED_REPEAT,
        SamplerBits.ADDRESS_CLAMP_TO_EDGE,
        NO_EQUIVALENT,
        SamplerBits.ADDRESS_CLAMP
    };

    private SamplerState() {}

    /** A sampler with no addressing clamps to the edge. The border colour's offset is in the dynamic state heap. */
    public static void write(int[] dwords, int kernelBits, int borderOffset) {
        Arrays.fill(dwords, 0, DWORDS, 0);
        int mode = CLAMP;
        for (int i = 0; i < ADDRESSING.length; i++) {
            mode = ADDRESSING[i] == (kernelBits & SamplerBits.ADDRESS_MASK) ? i : mode;
        }
        int filter = (kernelBits & SamplerBits.FILTER_LINEAR) != 0 ? 1 : 0;
        MINIFYING_FILTER.set(dwords, 0, filter);
        MAGNIFYING_FILTER.set(dwords, 0, filter);
        ROUNDS_ADDRESSES.set(dwords, 0, -filter);
        BORDER_COLOUR.set(dwords, 0, borderOffset >> BORDER_COLOUR.shift());
        X_ADDRESSING.set(dwords, 0, mode);
        Y_ADDRESSING.set(dwords, 0, mode);
        Z_ADDRESSING.set(dwords, 0, mode);
        COUNTS_PIXELS.set(dwords, 0, ~kernelBits & SamplerBits.NORMALIZED_COORDINATES);
    }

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
                | (filter == 0 ? SamplerBits.FILTER_NEAREST : SamplerBits.FILTER_LINEAR)
                | (COUNTS_PIXELS.get(dwords, 0) == 0 ? SamplerBits.NORMALIZED_COORDINATES : 0);
    }
}

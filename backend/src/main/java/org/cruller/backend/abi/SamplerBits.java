package org.cruller.backend.abi;

/** OpenCL C's {@code CLK_} constants, of which a sampler argument has one for its coordinates, addressing and filter. */
public final class SamplerBits {
    public static final int NORMALIZED_COORDINATES = 0x01;
    public static final int ADDRESS_NONE = 0x00;
    public static final int ADDRESS_CLAMP_TO_EDGE = 0x02;
    public static final int ADDRESS_CLAMP = 0x04;
    public static final int ADDRESS_REPEAT = 0x06;
    public static final int ADDRESS_MIRRORED_REPEAT = 0x08;
    public static final int ADDRESS_MASK = 0x0e;
    public static final int FILTER_NEAREST = 0x10;
    public static final int FILTER_LINEAR = 0x20;

    private SamplerBits() {}
}

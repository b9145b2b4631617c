package org.cruller.backend.ir;

import java.util.List;

/** A fact about an image, from its surface state. */
public enum ImageField implements Detail {
    WIDTH,
    HEIGHT,
    /** The depth of a 3D image, or the length of an array. */
    DEPTH,
    /** Bytes between rows. */
    ROW_PITCH,
    /** Rows between slices, or between the images of an array. */
    SLICE_ROWS,
    /** OpenCL's {@code cl_channel_order}. */
    CHANNEL_ORDER,
    /** OpenCL's {@code cl_channel_type}. */
    CHANNEL_TYPE,
    /** 0 for linear, 1 for X tiles, 2 for Y tiles. */
    TILING,
    /** 1 if the offsets of the pixels need more than 32 bits, else 0. */
    IS_LARGE;

    /** Those that kernels are specialised on. */
    public static final List<ImageField> SETTINGS = List.of(CHANNEL_ORDER, CHANNEL_TYPE, TILING, IS_LARGE);
}

package org.cruller.runtime.driver;

import org.cruller.backend.abi.ImageFormats;

/**
 * An image in a buffer: slices of rows of pixels. The images of an array are its slices, and a side that the kind does
 * not have is 1. A driver takes every surface within the limits here and its {@link DeviceInfo#maxImageSide}.
 *
 * @param rowPitch the bytes from one row to the next, also across the slices of a 1D array; 0 for a 1D buffer
 * @param sliceRows the rows from one slice to the next; the height unless there are 2D slices
 * @param channelOrder OpenCL's {@code cl_channel_order}
 * @param channelType OpenCL's {@code cl_channel_type}
 */
public record ImageSurface(
        Kind kind,
        int width,
        int height,
        int depth,
        int rowPitch,
        int sliceRows,
        int channelOrder,
        int channelType,
        Tiling tiling) {
    /** OpenCL's types of image. */
    public enum Kind {
        IMAGE1D_BUFFER,
        IMAGE1D,
        IMAGE1D_ARRAY,
        IMAGE2D,
        IMAGE2D_ARRAY,
        IMAGE3D;

        /** Whether there is a height. Only such images can be tiled. */
        public boolean hasRows() {
            return this == IMAGE2D || this == IMAGE2D_ARRAY || this == IMAGE3D;
        }

        public boolean hasSlices() {
            return this == IMAGE1D_ARRAY || this == IMAGE2D_ARRAY || this == IMAGE3D;
        }
    }

    public static final int MAX_DEPTH = 1 << 11;
    public static final int MAX_BUFFER_WIDTH = 1 << 27;
    public static final int MAX_ROW_PITCH = 1 << 18;

    /** What divides a {@link #sliceDistance}. */
    public static final int SLICE_ALIGNMENT = 4;

    private static final int MAX_SLICE_DISTANCE = (1 << 17) - SLICE_ALIGNMENT;

    /** A 2D image. */
    public ImageSurface(int width, int height, int rowPitch, int channelOrder, int channelType, Tiling tiling) {
        this(Kind.IMAGE2D, width, height, 1, rowPitch, height, channelOrder, channelType, tiling);
    }

    /** Throws {@link IllegalArgumentException} if kernels cannot use the format. */
    public int pixelBytes() {
        ImageFormats.Format format = ImageFormats.find(channelOrder, channelType);
        if (format == null) {
            throw new IllegalArgumentException("no image format has channel order 0x"
                    + Integer.toHexString(channelOrder) + " and channel type 0x" + Integer.toHexString(channelType));
        }
        return format.bytesPerPixel();
    }

    /** From one slice to the next: in pixels for a 1D array and else in rows; 0 without slices. */
    public int sliceDistance() {
        return kind == Kind.IMAGE1D_ARRAY ? rowPitch / pixelBytes() : kind.hasSlices() ? sliceRows : 0;
    }

    /** Whether a device can follow the pitches and the tiling. */
    public boolean hasUsableLayout() {
        int pixelBytes = pixelBytes();
        boolean rowsFit = kind == Kind.IMAGE1D_BUFFER
                ? rowPitch == 0
                : rowPitch >= (long) width * pixelBytes && rowPitch <= MAX_ROW_PITCH;
        return rowsFit
                && (kind != Kind.IMAGE1D_ARRAY || rowPitch % pixelBytes == 0)
                && (kind.hasRows() ? rowPitch % tiling.rowBytes() == 0 : tiling == Tiling.LINEAR)
                && ((kind.hasRows() && kind.hasSlices()) ? sliceRows >= height : sliceRows == height)
                && sliceDistance() % SLICE_ALIGNMENT == 0
                && sliceDistance() <= MAX_SLICE_DISTANCE;
    }

    /** The memory that the image spans: up to its last pixel, or its last row of tiles. */
    public long bytes() {
        long rows = (depth - 1L) * sliceRows + height;
        return tiling == Tiling.LINEAR
                ? (rows - 1) * rowPitch + (long) width * pixelBytes()
                : Math.ceilDiv(rows, tiling.rows()) * tiling.rows() * rowPitch;
    }
}

package org.cruller.intel.gen9;

import java.util.Arrays;
import org.cruller.runtime.driver.ImageSurface;
import org.cruller.runtime.driver.Tiling;

/**
 * RENDER_SURFACE_STATE, for buffers, 2D images and null surfaces.
 *
 * <p>A buffer has up to 2^32 entries, their count less one split across width (7 bits), height (14) and depth (11).
 * Up to 4 GiB an entry is a byte. Past that, which Gen9 itself reaches only through 64-bit pointers, the pitch field
 * makes an entry 2, 4, 8… bytes, and the bytes left over go in a dword that buffers do not use (the red clear colour).
 * So bounds are exact at every size.
 */
public final class SurfaceState {
    public static final int DWORDS = 16;
    public static final int BYTES = DWORDS * Integer.BYTES;
    public static final int MAX_IMAGE_SIDE = 1 << 14;
    public static final int MAX_PITCH = 1 << 18;

    public static final int TYPE_2D = 1;
    public static final int TYPE_BUFFER = 4;
    public static final int TYPE_NULL = 7;

    private static final Bits TILE_MODE = new Bits(0, 12, 2);
    private static final Bits HORIZONTAL_ALIGNMENT = new Bits(0, 14, 2);
    private static final Bits VERTICAL_ALIGNMENT = new Bits(0, 16, 2);
    private static final Bits FORMAT = new Bits(0, 18, 10);
    private static final Bits TYPE = new Bits(0, 29, 3);
    private static final Bits WIDTH = new Bits(2, 0, 14);
    private static final Bits BUFFER_WIDTH = new Bits(2, 0, 7);
    private static final Bits HEIGHT = new Bits(2, 16, 14);
    private static final Bits PITCH = new Bits(3, 0, 18);
    private static final Bits DEPTH = new Bits(3, 21, 11);
    private static final Bits CHANNEL_SELECTS = new Bits(7, 16, 12);
    private static final AddressField BASE = new AddressField(8, 0);
    private static final Bits LEFT_OVER_BYTES = Bits.whole(12);

    private static final int HEIGHT_SHIFT = 7;
    private static final int DEPTH_SHIFT = 21;
    private static final int ALIGN_4 = 1;
    private static final int FORMAT_RAW = 0x1ff;
    private static final int TILE_LINEAR = 0;
    private static final int TILE_X = 2;
    private static final int TILE_Y = 3;

    private SurfaceState() {}

    public static void writeNull(int[] dwords) {
        start(dwords, TYPE_NULL, FORMAT_RAW, 0);
    }

    /** Describes at least one byte. */
    public static void writeBuffer(int[] dwords, long address, long size) {
        int pitchLog = Long.SIZE - Long.numberOfLeadingZeros((size - 1) >>> Integer.SIZE);
        long entries = size >>> pitchLog;
        int last = (int) (entries - 1);
        start(dwords, TYPE_BUFFER, FORMAT_RAW, address);
        BUFFER_WIDTH.set(dwords, 0, last);
        HEIGHT.set(dwords, 0, last >>> HEIGHT_SHIFT);
        DEPTH.set(dwords, 0, last >>> DEPTH_SHIFT);
        PITCH.set(dwords, 0, (1 << pitchLog) - 1);
        CHANNEL_SELECTS.set(dwords, 0, SurfaceFormat.IDENTITY);
        LEFT_OVER_BYTES.set(dwords, 0, (int) (size - (entries << pitchLog)));
    }

    /** Describes an image that {@link #imageBytes} accepts. */
    public static void writeImage(int[] dwords, long address, ImageSurface image) {
        SurfaceFormat format = SurfaceFormat.of(image.channelOrder(), image.channelType());
        start(dwords, TYPE_2D, format.code(), address);
        CHANNEL_SELECTS.set(dwords, 0, format.selects());
        WIDTH.set(dwords, 0, image.width() - 1);
        HEIGHT.set(dwords, 0, image.height() - 1);
        PITCH.set(dwords, 0, image.rowPitch() - 1);
        int tileMode =
                switch (image.tiling()) {
                    case LINEAR -> TILE_LINEAR;
                    case X -> TILE_X;
                    case Y -> TILE_Y;
                };
        TILE_MODE.set(dwords, 0, tileMode);
    }

    public static int type(int[] dwords) {
        return TYPE.get(dwords, 0);
    }

    public static long address(int[] dwords) {
        return BASE.get(dwords, 0);
    }

    public static long bufferBytes(int[] dwords) {
        long last = BUFFER_WIDTH.getUnsigned(dwords, 0)
                | HEIGHT.getUnsigned(dwords, 0) << HEIGHT_SHIFT
                | DEPTH.getUnsigned(dwords, 0) << DEPTH_SHIFT;
        return (last + 1) * (PITCH.get(dwords, 0) + 1) + LEFT_OVER_BYTES.getUnsigned(dwords, 0);
    }

    /** Reads a 2D surface, and throws {@link IllegalArgumentException} if OpenCL has no such image. */
    public static ImageSurface image(int[] dwords) {
        SurfaceFormat format = SurfaceFormat.decode(FORMAT.get(dwords, 0), CHANNEL_SELECTS.get(dwords, 0));
        Tiling tiling =
                switch (TILE_MODE.get(dwords, 0)) {
                    case TILE_LINEAR -> Tiling.LINEAR;
                    case TILE_X -> Tiling.X;
                    case TILE_Y -> Tiling.Y;
                    default -> throw new IllegalArgumentException("an image cannot have W tiles");
                };
        return new ImageSurface(
                WIDTH.get(dwords, 0) + 1,
                HEIGHT.get(dwords, 0) + 1,
                PITCH.get(dwords, 0) + 1,
                format.channelOrder(),
                format.channelType(),
                tiling);
    }

    /** The memory that an image spans. Throws {@link IllegalArgumentException} if no surface can describe it. */
    public static long imageBytes(ImageSurface image) {
        int width = image.width();
        int height = image.height();
        long pitch = image.rowPitch();
        if (width < 1 || height < 1 || width > MAX_IMAGE_SIDE || height > MAX_IMAGE_SIDE) {
            throw new IllegalArgumentException(
                    "an image of " + width + " x " + height + " has a side outside 1 to " + MAX_IMAGE_SIDE);
        }
        int rowBytes = width
                * SurfaceFormat.of(image.channelOrder(), image.channelType()).pixelBytes();
        Tile tile = Tile.of(image.tiling());
        if (pitch < rowBytes || pitch > MAX_PITCH || pitch % tile.rowBytes() != 0) {
            throw new IllegalArgumentException("a pitch of " + pitch + " does not suit rows of " + rowBytes
                    + " bytes with tiling " + image.tiling());
        }
        return image.tiling() == Tiling.LINEAR
                ? pitch * (height - 1) + rowBytes
                : pitch * GpuAddress.alignUp(height, tile.rows());
    }

    private static void start(int[] dwords, int type, int format, long address) {
        Arrays.fill(dwords, 0, DWORDS, 0);
        TYPE.set(dwords, 0, type);
        FORMAT.set(dwords, 0, format);
        HORIZONTAL_ALIGNMENT.set(dwords, 0, ALIGN_4);
        VERTICAL_ALIGNMENT.set(dwords, 0, ALIGN_4);
        BASE.set(dwords, 0, address);
    }
}

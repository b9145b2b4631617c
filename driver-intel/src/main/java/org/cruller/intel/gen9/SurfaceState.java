package org.cruller.intel.gen9;

import java.util.Arrays;
import org.cruller.runtime.driver.ImageSurface;
import org.cruller.runtime.driver.ImageSurface.Kind;
import org.cruller.runtime.driver.Tiling;

/**
 * RENDER_SURFACE_STATE, for buffers, images and null surfaces.
 *
 * <p>A buffer has up to 2^32 entries, their count less one split across width (7 bits), height (14) and depth (11).
 * Up to 4 GiB an entry is a byte. Past that, which Gen9 itself reaches only through 64-bit pointers, the pitch field
 * makes an entry 2, 4, 8… bytes, and the bytes left over go in a dword that buffers do not use (the red clear colour).
 * So bounds are exact at every size. A buffer with a format other than raw is a 1D image, whose entries are pixels.
 */
public final class SurfaceState {
    public static final int DWORDS = 16;
    public static final int BYTES = DWORDS * Integer.BYTES;
    public static final int MAX_IMAGE_SIDE = 1 << 14;

    public static final int TYPE_1D = 0;
    public static final int TYPE_2D = 1;
    public static final int TYPE_3D = 2;
    public static final int TYPE_BUFFER = 4;
    public static final int TYPE_NULL = 7;

    private static final Bits TILE_MODE = new Bits(0, 12, 2);
    private static final Bits HORIZONTAL_ALIGNMENT = new Bits(0, 14, 2);
    private static final Bits VERTICAL_ALIGNMENT = new Bits(0, 16, 2);
    private static final Bits FORMAT = new Bits(0, 18, 10);
    private static final Bits IS_ARRAY = new Bits(0, 28, 1);
    private static final Bits TYPE = new Bits(0, 29, 3);
    private static final Bits QUARTER_SLICE_DISTANCE = new Bits(1, 0, 15);
    private static final Bits WIDTH = new Bits(2, 0, 14);
    private static final Bits BUFFER_WIDTH = new Bits(2, 0, 7);
    private static final Bits HEIGHT = new Bits(2, 16, 14);
    private static final Bits PITCH = new Bits(3, 0, 18);
    private static final Bits DEPTH = new Bits(3, 21, 11);
    private static final Bits VIEW_EXTENT = new Bits(4, 7, 11);
    private static final Bits FURTHER_LEVELS = new Bits(5, 0, 4);
    private static final Bits FIRST_LEVEL = new Bits(5, 4, 4);
    private static final Bits OFFSETS_IN_TILE = new Bits(5, 21, 11);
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
        start(dwords, TYPE_BUFFER, FORMAT_RAW, address);
        setEntries(dwords, entries, 1 << pitchLog);
        CHANNEL_SELECTS.set(dwords, 0, SurfaceFormat.IDENTITY);
        LEFT_OVER_BYTES.set(dwords, 0, (int) (size - (entries << pitchLog)));
    }

    /** Describes an image that {@link #imageBytes} accepts. */
    public static void writeImage(int[] dwords, long address, ImageSurface image) {
        SurfaceFormat format = SurfaceFormat.of(image.channelOrder(), image.channelType());
        int type =
                switch (image.kind()) {
                    case IMAGE1D_BUFFER -> TYPE_BUFFER;
                    case IMAGE1D, IMAGE1D_ARRAY -> TYPE_1D;
                    case IMAGE2D, IMAGE2D_ARRAY -> TYPE_2D;
                    case IMAGE3D -> TYPE_3D;
                };
        start(dwords, type, format.code(), address);
        CHANNEL_SELECTS.set(dwords, 0, format.selects());
        if (type == TYPE_BUFFER) {
            setEntries(dwords, image.width(), format.pixelBytes());
            return;
        }
        IS_ARRAY.set(dwords, 0, image.kind().hasSlices() && type != TYPE_3D ? 1 : 0);
        WIDTH.set(dwords, 0, image.width() - 1);
        HEIGHT.set(dwords, 0, image.height() - 1);
        DEPTH.set(dwords, 0, image.depth() - 1);
        VIEW_EXTENT.set(dwords, 0, image.depth() - 1);
        PITCH.set(dwords, 0, image.rowPitch() - 1);
        QUARTER_SLICE_DISTANCE.set(dwords, 0, image.sliceDistance() / 4);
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
        return entries(dwords) * (PITCH.get(dwords, 0) + 1) + LEFT_OVER_BYTES.getUnsigned(dwords, 0);
    }

    public static boolean isImage(int[] dwords) {
        return type(dwords) <= TYPE_3D || (type(dwords) == TYPE_BUFFER && FORMAT.get(dwords, 0) != FORMAT_RAW);
    }

    /** Reads a surface that {@link #isImage}, and throws {@link IllegalArgumentException} if OpenCL has none such. */
    public static ImageSurface image(int[] dwords) {
        if (FURTHER_LEVELS.get(dwords, 0) != 0 || FIRST_LEVEL.get(dwords, 0) != 0) {
            throw new IllegalArgumentException("the emulator lacks images with several levels of detail");
        }
        if (OFFSETS_IN_TILE.get(dwords, 0) != 0) {
            throw new IllegalArgumentException("the emulator lacks images that start inside a tile");
        }
        SurfaceFormat format = SurfaceFormat.decode(FORMAT.get(dwords, 0), CHANNEL_SELECTS.get(dwords, 0));
        Tiling tiling =
                switch (TILE_MODE.get(dwords, 0)) {
                    case TILE_LINEAR -> Tiling.LINEAR;
                    case TILE_X -> Tiling.X;
                    case TILE_Y -> Tiling.Y;
                    default -> throw new IllegalArgumentException("an image cannot have W tiles");
                };
        int order = format.channelOrder();
        boolean isArray = IS_ARRAY.get(dwords, 0) != 0;
        if (type(dwords) == TYPE_BUFFER) {
            int width = Math.clamp(entries(dwords), 0, Integer.MAX_VALUE);
            return new ImageSurface(Kind.IMAGE1D_BUFFER, width, 1, 1, 0, 1, order, format.channelType(), tiling);
        }
        Kind kind =
                switch (type(dwords)) {
                    case TYPE_1D -> isArray ? Kind.IMAGE1D_ARRAY : Kind.IMAGE1D;
                    case TYPE_2D -> isArray ? Kind.IMAGE2D_ARRAY : Kind.IMAGE2D;
                    default -> Kind.IMAGE3D;
                };
        int height = HEIGHT.get(dwords, 0) + 1;
        int sliceDistance = QUARTER_SLICE_DISTANCE.get(dwords, 0) * 4;
        return new ImageSurface(
                kind,
                WIDTH.get(dwords, 0) + 1,
                height,
                DEPTH.get(dwords, 0) + 1,
                kind == Kind.IMAGE1D_ARRAY ? sliceDistance * format.pixelBytes() : PITCH.get(dwords, 0) + 1,
                kind.hasRows() && kind.hasSlices() ? sliceDistance : height,
                order,
                format.channelType(),
                tiling);
    }

    /** The memory that an image spans. Throws {@link IllegalArgumentException} if no surface can describe it. */
    public static long imageBytes(ImageSurface image) {
        Kind kind = image.kind();
        checkSide(image.width(), kind == Kind.IMAGE1D_BUFFER ? ImageSurface.MAX_BUFFER_WIDTH : MAX_IMAGE_SIDE, image);
        checkSide(image.height(), kind.hasRows() ? MAX_IMAGE_SIDE : 1, image);
        checkSide(image.depth(), kind.hasSlices() ? ImageSurface.MAX_DEPTH : 1, image);
        if (!image.hasUsableLayout()) {
            throw new IllegalArgumentException("a pitch of " + image.rowPitch() + " and slices of " + image.sliceRows()
                    + " rows do not suit " + describe(image) + " with tiling " + image.tiling());
        }
        return image.bytes();
    }

    private static void checkSide(int side, int most, ImageSurface image) {
        if (side < 1 || side > most) {
            throw new IllegalArgumentException(describe(image) + " has a side outside 1 to " + most);
        }
    }

    private static String describe(ImageSurface image) {
        return "an " + image.kind() + " of " + image.width() + " x " + image.height() + " x " + image.depth();
    }

    private static long entries(int[] dwords) {
        return 1
                + (BUFFER_WIDTH.getUnsigned(dwords, 0)
                        | HEIGHT.getUnsigned(dwords, 0) << HEIGHT_SHIFT
                        | DEPTH.getUnsigned(dwords, 0) << DEPTH_SHIFT);
    }

    private static void setEntries(int[] dwords, long count, int entryBytes) {
        int last = (int) (count - 1);
        BUFFER_WIDTH.set(dwords, 0, last);
        HEIGHT.set(dwords, 0, last >>> HEIGHT_SHIFT);
        DEPTH.set(dwords, 0, last >>> DEPTH_SHIFT);
        PITCH.set(dwords, 0, entryBytes - 1);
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

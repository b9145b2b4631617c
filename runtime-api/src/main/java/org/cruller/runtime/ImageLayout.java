package org.cruller.runtime;

import org.cruller.backend.abi.Size3;
import org.cruller.runtime.driver.ImageSurface;
import org.cruller.runtime.driver.ImageSurface.Kind;
import org.cruller.runtime.driver.Tiling;

/**
 * Where an image's pixels lie in some memory, before any tiling. The images of a 1D array count as rows, as they do in
 * OpenCL's regions.
 *
 * @param sliceRows the rows from one slice to the next
 */
record ImageLayout(Kind kind, ImageFormat format, int pixelBytes, Size3 extent, long rowPitch, long sliceRows) {
    /** Far more than any memory, and little enough that no offset overflows. */
    private static final long LARGEST_PITCH = 1L << 46;

    /** The layout that a shape's pitches describe. Throws if they do not suit its size. */
    static ImageLayout of(ImageShape shape, ImageFormat format) {
        Kind kind = shape.kind();
        Size3 extent = shape.extent();
        int pixelBytes = format.pixelBytes();
        long rowPitch = pitch("row", shape.rowPitch(), extent.x(), pixelBytes);
        if (kind == Kind.IMAGE1D_ARRAY) {
            rowPitch = pitch("slice", shape.slicePitch(), 1, rowPitch);
        }
        long sliceRows = kind.hasRows() && kind.hasSlices()
                ? pitch("slice", shape.slicePitch(), extent.y(), rowPitch) / rowPitch
                : extent.y();
        return new ImageLayout(kind, format, pixelBytes, extent, rowPitch, sliceRows);
    }

    private static long pitch(String name, long given, long count, long unit) {
        if (given == 0) {
            return count * unit;
        }
        if (given < count * unit || given > LARGEST_PITCH || given % unit != 0) {
            throw new OpenClException(
                    ErrorCode.INVALID_IMAGE_DESCRIPTOR,
                    "The " + name + " pitch must be a multiple of " + unit + " from " + count * unit + " on, not "
                            + Long.toUnsignedString(given));
        }
        return given;
    }

    /** The tightest layout of this image that a device can follow. */
    ImageLayout onDevice(Tiling tiling) {
        int rowAlignment = kind == Kind.IMAGE1D_ARRAY ? ImageSurface.SLICE_ALIGNMENT * pixelBytes : tiling.rowBytes();
        int sliceAlignment = kind.hasRows() && kind.hasSlices() ? ImageSurface.SLICE_ALIGNMENT : 1;
        return new ImageLayout(
                kind,
                format,
                pixelBytes,
                extent,
                Math.ceilDiv(extent.x() * pixelBytes, rowAlignment) * rowAlignment,
                Math.ceilDiv(extent.y(), sliceAlignment) * sliceAlignment);
    }

    ImageLayout withFormat(ImageFormat other) {
        return new ImageLayout(kind, other, pixelBytes, extent, rowPitch, sliceRows);
    }

    /** How a device is told of this layout, which it may be unable to follow. */
    ImageSurface surface(Tiling tiling) {
        long pitch =
                switch (kind) {
                    case IMAGE1D_BUFFER -> 0;
                    case IMAGE1D -> extent.x() * pixelBytes;
                    default -> rowPitch;
                };
        boolean rowsAreSlices = kind == Kind.IMAGE1D_ARRAY;
        return new ImageSurface(
                kind,
                (int) extent.x(),
                (int) (rowsAreSlices ? 1 : extent.y()),
                (int) (rowsAreSlices ? extent.y() : extent.z()),
                Math.clamp(pitch, 0, Integer.MAX_VALUE),
                Math.clamp(rowsAreSlices ? 1 : sliceRows, 0, Integer.MAX_VALUE),
                format.channelOrder(),
                format.channelType(),
                tiling);
    }

    /** The size and the pitches, with 0 for what the type does not have. */
    ImageShape shape(MemoryType type) {
        return new ImageShape(
                type,
                extent.x(),
                kind.hasRows() ? extent.y() : 0,
                kind == Kind.IMAGE3D ? extent.z() : 0,
                kind == Kind.IMAGE1D_ARRAY ? extent.y() : kind == Kind.IMAGE2D_ARRAY ? extent.z() : 0,
                rowPitch,
                kind == Kind.IMAGE1D_ARRAY ? rowPitch : kind.hasSlices() ? rowPitch * sliceRows : 0);
    }

    Box whole() {
        return box(Size3.ZERO, extent);
    }

    /** Where a region of pixels lies. Throws if it is empty or leaves the image. */
    Box box(Size3 origin, Size3 region) {
        for (int d = 0; d < 3; d++) {
            if (origin.get(d) < 0 || region.get(d) < 1 || region.get(d) > extent.get(d) - origin.get(d)) {
                throw new OpenClException(
                        ErrorCode.INVALID_VALUE,
                        "A region of " + Box.describe(region) + " at " + Box.describe(origin)
                                + " is not a part of an image of " + Box.describe(extent));
            }
        }
        return new Box(
                origin.x() * pixelBytes + (origin.y() + origin.z() * sliceRows) * rowPitch,
                rowPitch,
                rowPitch * sliceRows,
                new Size3(region.x() * pixelBytes, region.y(), region.z()));
    }

    /** Where the pixels lie that {@code other} has in {@code box}. */
    Box boxLike(Box box, ImageLayout other) {
        long row = box.start() / other.rowPitch;
        Size3 origin =
                new Size3(box.start() % other.rowPitch / pixelBytes, row % other.sliceRows, row / other.sliceRows);
        Size3 bytes = box.region();
        return box(origin, new Size3(bytes.x() / pixelBytes, bytes.y(), bytes.z()));
    }
}

package org.cruller.runtime;

import org.cruller.backend.abi.Size3;
import org.cruller.runtime.driver.ImageSurface.Kind;

/**
 * An image's type and size: OpenCL's {@code cl_image_desc}. What a type does not have is ignored.
 *
 * @param rowPitch the bytes from one row of the given pixels to the next, or 0 if they are packed or there are none
 * @param slicePitch likewise for slices, and for the images of an array
 */
public record ImageShape(
        MemoryType type, long width, long height, long depth, long arraySize, long rowPitch, long slicePitch) {
    public static ImageShape of1D(long width) {
        return new ImageShape(MemoryType.IMAGE1D, width, 0, 0, 0, 0, 0);
    }

    /** For {@link Context#createImageOver}. */
    public static ImageShape of1DBuffer(long width) {
        return new ImageShape(MemoryType.IMAGE1D_BUFFER, width, 0, 0, 0, 0, 0);
    }

    public static ImageShape of1DArray(long width, long arraySize) {
        return new ImageShape(MemoryType.IMAGE1D_ARRAY, width, 0, 0, arraySize, 0, 0);
    }

    public static ImageShape of2D(long width, long height) {
        return new ImageShape(MemoryType.IMAGE2D, width, height, 0, 0, 0, 0);
    }

    public static ImageShape of2DArray(long width, long height, long arraySize) {
        return new ImageShape(MemoryType.IMAGE2D_ARRAY, width, height, 0, arraySize, 0, 0);
    }

    public static ImageShape of3D(long width, long height, long depth) {
        return new ImageShape(MemoryType.IMAGE3D, width, height, depth, 0, 0, 0);
    }

    public ImageShape withPitches(long otherRowPitch, long otherSlicePitch) {
        return new ImageShape(type, width, height, depth, arraySize, otherRowPitch, otherSlicePitch);
    }

    Kind kind() {
        return kindOf(type, ErrorCode.INVALID_IMAGE_DESCRIPTOR);
    }

    static Kind kindOf(MemoryType type, ErrorCode invalid) {
        return switch (type) {
            case IMAGE1D -> Kind.IMAGE1D;
            case IMAGE1D_BUFFER -> Kind.IMAGE1D_BUFFER;
            case IMAGE1D_ARRAY -> Kind.IMAGE1D_ARRAY;
            case IMAGE2D -> Kind.IMAGE2D;
            case IMAGE2D_ARRAY -> Kind.IMAGE2D_ARRAY;
            case IMAGE3D -> Kind.IMAGE3D;
            default -> throw new OpenClException(invalid, type + " is not a type of image");
        };
    }

    /** The region that covers the whole image. */
    Size3 extent() {
        return switch (kind()) {
            case IMAGE1D, IMAGE1D_BUFFER -> new Size3(width, 1, 1);
            case IMAGE1D_ARRAY -> new Size3(width, arraySize, 1);
            case IMAGE2D -> new Size3(width, height, 1);
            case IMAGE2D_ARRAY -> new Size3(width, height, arraySize);
            case IMAGE3D -> new Size3(width, height, depth);
        };
    }
}

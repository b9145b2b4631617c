package org.cruller.runtime;

/**
 * An image's type and size: OpenCL's {@code cl_image_desc}. What a type does not have is ignored.
 *
 * @param rowPitch the bytes from one row of the host's pixels to the next, or 0 if they are packed or there are none
 * @param slicePitch likewise for slices
 */
public record ImageShape(
        MemoryType type, long width, long height, long depth, long arraySize, long rowPitch, long slicePitch) {
    public static ImageShape of2D(long width, long height) {
        return of2D(width, height, 0);
    }

    public static ImageShape of2D(long width, long height, long rowPitch) {
        return new ImageShape(MemoryType.IMAGE2D, width, height, 0, 0, rowPitch, 0);
    }
}

package org.cruller.runtime;

import org.cruller.backend.abi.Size3;

/**
 * Where a rectangle lies in plain bytes.
 *
 * @param origin in bytes, rows and slices
 * @param rowPitch the bytes from one row to the next, or 0 if the rectangle's rows are packed
 * @param slicePitch the bytes from one slice to the next, or 0 if the rectangle's slices are packed
 */
public record Window(Size3 origin, long rowPitch, long slicePitch) {
    /** Packed, from the first byte. */
    public static final Window PACKED = new Window(Size3.ZERO, 0, 0);
}

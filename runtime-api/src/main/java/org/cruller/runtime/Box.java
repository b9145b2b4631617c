package org.cruller.runtime;

import org.cruller.backend.abi.Size3;

/** Rows of bytes that are known to lie inside some memory. The region is in bytes, rows and slices. */
record Box(long start, long rowPitch, long slicePitch, Size3 region) {
    static Box linear(long start, long length) {
        return new Box(start, length, length, new Size3(length, 1, 1));
    }

    /** Places {@code region} by {@code window} in memory of {@code capacity} bytes, or throws. */
    static Box of(Window window, Size3 region, long capacity) {
        Size3 origin = window.origin();
        if (region.x() < 1 || region.y() < 1 || region.z() < 1) {
            throw invalid("The region " + describe(region) + " is empty or too large");
        }
        try {
            long rowPitch = window.rowPitch() == 0 ? region.x() : window.rowPitch();
            long packedSlice = Math.multiplyExact(rowPitch, region.y());
            long slicePitch = window.slicePitch() == 0 ? packedSlice : window.slicePitch();
            if (rowPitch < region.x() || slicePitch < packedSlice) {
                throw invalid("Pitches of " + rowPitch + " and " + slicePitch + " are too small for a region of "
                        + describe(region));
            }
            Box box = new Box(
                    offset(origin.x(), origin.y(), origin.z(), rowPitch, slicePitch), rowPitch, slicePitch, region);
            if ((origin.x() | origin.y() | origin.z()) >= 0 && box.end() <= capacity) {
                return box;
            }
        } catch (ArithmeticException e) {
            throw outside(origin, region, capacity);
        }
        throw outside(origin, region, capacity);
    }

    long rowCount() {
        return region.y() * region.z();
    }

    /** Where a row starts, counting through all slices. */
    long rowStart(long row) {
        return start + (row % region.y()) * rowPitch + (row / region.y()) * slicePitch;
    }

    /** One past the last byte. */
    long end() {
        return Math.addExact(start, offset(region.x(), region.y() - 1, region.z() - 1, rowPitch, slicePitch));
    }

    boolean isContiguous() {
        return end() - start == region.volume();
    }

    Box shifted(long distance) {
        return new Box(start + distance, rowPitch, slicePitch, region);
    }

    /** Whether the boxes share a byte. Rows ascend in both, so one merging pass finds it. */
    boolean overlaps(Box other) {
        if (end() <= other.start || other.end() <= start) {
            return false;
        }
        long mine = 0;
        long theirs = 0;
        while (mine < rowCount() && theirs < other.rowCount()) {
            if (rowStart(mine) + region.x() <= other.rowStart(theirs)) {
                mine++;
            } else if (other.rowStart(theirs) + other.region.x() <= rowStart(mine)) {
                theirs++;
            } else {
                return true;
            }
        }
        return false;
    }

    static String describe(Size3 size) {
        return "(" + Long.toUnsignedString(size.x()) + ", " + Long.toUnsignedString(size.y()) + ", "
                + Long.toUnsignedString(size.z()) + ")";
    }

    private static long offset(long x, long y, long z, long rowPitch, long slicePitch) {
        return Math.addExact(x, Math.addExact(Math.multiplyExact(y, rowPitch), Math.multiplyExact(z, slicePitch)));
    }

    private static OpenClException outside(Size3 origin, Size3 region, long capacity) {
        return invalid("A region of " + describe(region) + " at " + describe(origin) + " does not fit in " + capacity
                + " bytes");
    }

    private static OpenClException invalid(String message) {
        return new OpenClException(ErrorCode.INVALID_VALUE, message);
    }
}

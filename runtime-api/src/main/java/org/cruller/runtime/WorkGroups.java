package org.cruller.runtime;

import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.abi.Size3;
import org.jspecify.annotations.Nullable;

/** A range, checked and cut into groups for a kernel. */
record WorkGroups(NdRange range, Size3 size, Size3 count) {
    private static final int MAX_CHOSEN_SIZE = 256;

    /** Smaller groups than this would leave SIMD lanes idle, which costs more than an idle core. */
    private static final int MIN_SPLIT_SIZE = 64;

    static WorkGroups of(NdRange range, KernelInfo kernel, int computeUnits) {
        Size3 global = range.global();
        long items = checkedVolume(range);
        if (items == 0) {
            return new WorkGroups(range, Size3.ONE, Size3.ZERO);
        }
        Size3 required = kernel.requiredLocalSize();
        Size3 size = range.local() == null ? required : range.local();
        if (size == null) {
            size = choose(global, Math.clamp(items / computeUnits, MIN_SPLIT_SIZE, MAX_CHOSEN_SIZE));
            if (size.volume() < MIN_SPLIT_SIZE / 2) {
                Size3 larger = choose(global, KernelInfo.MAX_GROUP_SIZE);
                size = larger.volume() > size.volume() ? larger : size;
            }
        } else if (required != null && !same(size, required)) {
            throw invalidSize(size, "is not the " + Box.describe(required) + " that " + kernel.name() + " requires");
        }
        checkSize(size, global);
        return new WorkGroups(
                range, size, new Size3(global.x() / size.x(), global.y() / size.y(), global.z() / size.z()));
    }

    boolean isEmpty() {
        return count.x() == 0;
    }

    /** Compares by hand, because a record's own {@code equals} is slow to link at start-up. */
    boolean isFor(NdRange other) {
        return range.dimensions() == other.dimensions()
                && same(range.global(), other.global())
                && same(range.offset(), other.offset())
                && same(range.local(), other.local());
    }

    private static boolean same(@Nullable Size3 a, @Nullable Size3 b) {
        if (a == null || b == null) {
            return a == null && b == null;
        }
        return a.x() == b.x() && a.y() == b.y() && a.z() == b.z();
    }

    private static long checkedVolume(NdRange range) {
        Size3 global = range.global();
        if (global.x() == 0 || global.y() == 0 || global.z() == 0) {
            return 0;
        }
        long items = 1;
        for (int d = 0; d < 3; d++) {
            long size = global.get(d);
            if (size < 0 || size > Long.MAX_VALUE / items) {
                throw new OpenClException(
                        ErrorCode.INVALID_GLOBAL_WORK_SIZE,
                        "The global size " + Box.describe(global) + " has 2^63 work-items or more");
            }
            if (Long.compareUnsigned(range.offset().get(d) + size, size) < 0) {
                throw new OpenClException(
                        ErrorCode.INVALID_GLOBAL_OFFSET,
                        "The offset " + Box.describe(range.offset()) + " takes ids past the largest size_t");
            }
            items *= size;
        }
        return items;
    }

    private static void checkSize(Size3 size, Size3 global) {
        for (int d = 0; d < 3; d++) {
            if (size.get(d) < 0 || size.get(d) > KernelInfo.MAX_GROUP_SIZE) {
                throw new OpenClException(
                        ErrorCode.INVALID_WORK_ITEM_SIZE,
                        "The local size " + Box.describe(size) + " is above " + KernelInfo.MAX_GROUP_SIZE
                                + " in dimension " + d);
            }
        }
        if (size.volume() < 1 || size.volume() > KernelInfo.MAX_GROUP_SIZE) {
            throw invalidSize(size, "must have from 1 to " + KernelInfo.MAX_GROUP_SIZE + " work-items");
        }
        if (global.x() % size.x() != 0 || global.y() % size.y() != 0 || global.z() % size.z() != 0) {
            throw invalidSize(size, "does not divide the global size " + Box.describe(global));
        }
    }

    private static Size3 choose(Size3 global, long budget) {
        long x = largestDivisor(global.x(), budget);
        long y = largestDivisor(global.y(), budget / x);
        return new Size3(x, y, largestDivisor(global.z(), budget / (x * y)));
    }

    private static long largestDivisor(long number, long limit) {
        long divisor = Math.min(number, limit);
        while (number % divisor != 0) {
            divisor--;
        }
        return divisor;
    }

    private static OpenClException invalidSize(Size3 size, String problem) {
        return new OpenClException(
                ErrorCode.INVALID_WORK_GROUP_SIZE, "The local size " + Box.describe(size) + " " + problem);
    }
}

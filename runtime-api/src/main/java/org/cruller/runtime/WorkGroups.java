package org.cruller.runtime;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.abi.Size3;

/**
 * A range, checked and cut into groups for a kernel.
 *
 * @param size that of a whole group
 * @param pieces one for a uniform range and up to eight for another, with x varying fastest and whole groups first
 */
record WorkGroups(NdRange range, Size3 size, List<Piece> pieces) {
    /** A box of groups that all have one size. */
    record Piece(Size3 size, Size3 first, Size3 count) {}

    private static final int MAX_CHOSEN_SIZE = 256;

    /** Smaller groups than this would leave SIMD lanes idle, which costs more than an idle core. */
    private static final int MIN_SPLIT_SIZE = 64;

    /** For a device whose groups have at most {@code most} work-items. */
    static WorkGroups of(NdRange range, KernelInfo kernel, int computeUnits, int most) {
        Size3 global = range.global();
        long items = checkedVolume(range);
        if (items == 0) {
            return new WorkGroups(range, Size3.ONE, List.of());
        }
        Size3 required = kernel.requiredLocalSize();
        Size3 size = range.local() == null ? required : range.local();
        if (size == null) {
            size = choose(
                    global,
                    Math.clamp(items / computeUnits, MIN_SPLIT_SIZE, MAX_CHOSEN_SIZE),
                    kernel.uniformGroups(),
                    most);
        } else if (required != null && !size.equals(required)) {
            throw invalidSize(size, "is not the " + Box.describe(required) + " that " + kernel.name() + " requires");
        }
        checkSize(size, most);
        List<Piece> pieces = cut(global, size);
        if (kernel.uniformGroups()
                && (pieces.size() > 1 || !pieces.getFirst().size().equals(size))) {
            throw invalidSize(
                    size,
                    "does not divide the global size " + Box.describe(global) + ", and " + kernel.name()
                            + " was built for uniform work-groups");
        }
        return new WorkGroups(range, size, pieces);
    }

    boolean isEmpty() {
        return pieces.isEmpty();
    }

    /** Compares by hand, because a record's own {@code equals} is slow to link at start-up. */
    boolean isFor(NdRange other) {
        return range.dimensions() == other.dimensions()
                && range.global().equals(other.global())
                && range.offset().equals(other.offset())
                && Objects.equals(range.local(), other.local());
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

    private static void checkSize(Size3 size, int most) {
        for (int d = 0; d < 3; d++) {
            if (size.get(d) < 0 || size.get(d) > most) {
                throw new OpenClException(
                        ErrorCode.INVALID_WORK_ITEM_SIZE,
                        "The local size " + Box.describe(size) + " is above " + most + " in dimension " + d);
            }
        }
        if (size.volume() < 1 || size.volume() > most) {
            throw invalidSize(size, "must have from 1 to " + most + " work-items");
        }
    }

    private static List<Piece> cut(Size3 global, Size3 size) {
        List<Piece> pieces = new ArrayList<>(1);
        // Each bit says whether a dimension has its remainder or its whole groups.
        for (int remainders = 0; remainders < 8; remainders++) {
            long[] sides = new long[3];
            long[] first = new long[3];
            long[] count = new long[3];
            boolean empty = false;
            for (int d = 0; d < 3 && !empty; d++) {
                long whole = global.get(d) / size.get(d);
                boolean remainder = (remainders >> d & 1) != 0;
                sides[d] = remainder ? global.get(d) % size.get(d) : size.get(d);
                first[d] = remainder ? whole : 0;
                count[d] = remainder ? 1 : whole;
                empty = sides[d] == 0 || count[d] == 0;
            }
            if (!empty) {
                pieces.add(new Piece(triple(sides), triple(first), triple(count)));
            }
        }
        return pieces;
    }

    private static Size3 triple(long[] values) {
        return new Size3(values[0], values[1], values[2]);
    }

    /** A size that divides the range is best, since each further piece is a launch and may need its own code. */
    private static Size3 choose(Size3 global, long budget, boolean uniform, int most) {
        Size3 size = dividing(global, budget);
        if (size.volume() >= MIN_SPLIT_SIZE / 2) {
            return size;
        }
        if (!uniform) {
            long whole = Long.highestOneBit(budget);
            long x = Math.min(global.x(), whole);
            long y = Math.min(global.y(), whole / x);
            return new Size3(x, y, Math.min(global.z(), whole / (x * y)));
        }
        Size3 larger = dividing(global, most);
        return larger.volume() > size.volume() ? larger : size;
    }

    private static Size3 dividing(Size3 global, long budget) {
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

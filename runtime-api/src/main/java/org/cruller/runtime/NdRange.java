package org.cruller.runtime;

import org.cruller.backend.abi.Size3;
import org.jspecify.annotations.Nullable;

/**
 * The work-items of a launch. Past its dimensions, sizes are 1 and the offset is 0.
 *
 * @param local the size of a work-group, or null to let the runtime choose
 */
public record NdRange(
        int dimensions,
        Size3 offset,
        Size3 global,
        @Nullable Size3 local) {
    public NdRange {
        checkDimensions(dimensions);
        for (int d = dimensions; d < 3; d++) {
            if (global.get(d) != 1 || offset.get(d) != 0 || (local != null && local.get(d) != 1)) {
                throw new OpenClException(
                        ErrorCode.INVALID_WORK_DIMENSION,
                        "A range of " + dimensions + " dimensions has a size or an offset in dimension " + d);
            }
        }
    }

    /** A range with a dimension for each size. */
    public static NdRange of(long... global) {
        checkDimensions(global.length);
        return new NdRange(global.length, Size3.ZERO, pad(global, 1), null);
    }

    public NdRange withLocal(long... sizes) {
        return new NdRange(dimensions, offset, global, pad(checkCount(sizes), 1));
    }

    public NdRange withOffset(long... offsets) {
        return new NdRange(dimensions, pad(checkCount(offsets), 0), global, local);
    }

    /** Throws unless a range may have that many dimensions. A binding calls it before it reads the sizes. */
    public static void checkDimensions(int dimensions) {
        if (dimensions < 1 || dimensions > 3) {
            throw new OpenClException(
                    ErrorCode.INVALID_WORK_DIMENSION, "A range has from 1 to 3 dimensions, not " + dimensions);
        }
    }

    private long[] checkCount(long[] values) {
        if (values.length != dimensions) {
            throw new OpenClException(
                    ErrorCode.INVALID_WORK_DIMENSION,
                    "A range of " + dimensions + " dimensions was given " + values.length + " values");
        }
        return values;
    }

    private static Size3 pad(long[] values, long rest) {
        return new Size3(values[0], values.length > 1 ? values[1] : rest, values.length > 2 ? values[2] : rest);
    }
}

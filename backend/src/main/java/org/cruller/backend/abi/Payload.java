package org.cruller.backend.abi;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.lang.foreign.MemorySegment;
import org.cruller.backend.ir.WorkItem;

/**
 * The block of data that all threads of a launch share.
 *
 * <pre>
 *   0  global offset        3 x u64
 *  24  global size          3 x u64
 *  48  group count          3 x u64
 *  72  local size           3 x u64
 *  96  enqueued local size  3 x u64
 * 120  dimensions           u64
 * 128  the arguments, each at its KernelParameter's offset
 * </pre>
 */
public final class Payload {
    public static final int ARGUMENTS_OFFSET = 128;

    private Payload() {}

    /** Where the answer to a query lies. The ids are not here: each work-item has its own. */
    public static int offset(WorkItem.Query query, int dimension) {
        return Long.BYTES * dimension
                + switch (query) {
                    case GLOBAL_OFFSET -> 0;
                    case GLOBAL_SIZE -> 24;
                    case GROUP_COUNT -> 48;
                    case LOCAL_SIZE -> 72;
                    case ENQUEUED_LOCAL_SIZE -> 96;
                    case DIMENSIONS -> 120;
                    case GLOBAL_ID, LOCAL_ID, GROUP_ID -> throw new IllegalArgumentException(query + " is not shared");
                };
    }

    public static long get(MemorySegment payload, WorkItem.Query query, int dimension) {
        return payload.get(JAVA_LONG_UNALIGNED, offset(query, dimension));
    }

    /** Describes a launch. Its {@code local} size is below the {@code enqueued} one in a range's remainder. */
    public static void setRange(
            MemorySegment payload, int dimensions, Size3 offset, Size3 global, Size3 enqueued, Size3 local) {
        set(payload, WorkItem.Query.DIMENSIONS, 0, dimensions);
        for (int d = 0; d < 3; d++) {
            set(payload, WorkItem.Query.GLOBAL_OFFSET, d, offset.get(d));
            set(payload, WorkItem.Query.GLOBAL_SIZE, d, global.get(d));
            set(payload, WorkItem.Query.GROUP_COUNT, d, Math.ceilDiv(global.get(d), enqueued.get(d)));
            set(payload, WorkItem.Query.LOCAL_SIZE, d, local.get(d));
            set(payload, WorkItem.Query.ENQUEUED_LOCAL_SIZE, d, enqueued.get(d));
        }
    }

    /** Passes {@code size} bytes at {@code offset} of the group's local memory to a local parameter. */
    public static void setLocal(MemorySegment payload, KernelParameter parameter, int offset, int size) {
        payload.set(JAVA_INT_UNALIGNED, parameter.offset(), offset);
        payload.set(JAVA_INT_UNALIGNED, localSizeOffset(parameter), size);
    }

    /** Where a local argument's size lies. Its offset lies at the parameter's own. */
    public static int localSizeOffset(KernelParameter parameter) {
        return parameter.offset() + Integer.BYTES;
    }

    private static void set(MemorySegment payload, WorkItem.Query query, int dimension, long value) {
        payload.set(JAVA_LONG_UNALIGNED, offset(query, dimension), value);
    }
}

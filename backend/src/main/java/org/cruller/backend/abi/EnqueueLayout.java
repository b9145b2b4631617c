package org.cruller.backend.abi;

/**
 * The buffer in which a kernel leaves its device-side enqueues: a header, the free slots, a slot for each event, and
 * the requests. Kernels get these constants when {@code enqueue.cl} is linked.
 */
public enum EnqueueLayout {
    /** u64: where the next request goes. */
    NEXT(0),
    /** u64: where the first request that did not fit would have gone. */
    FIRST_REFUSED(8),
    /** u64: how many events were made since the free slots were listed. */
    EVENTS_TAKEN(16),
    /** i32: the cause of an enqueue that failed, or 0. */
    REFUSAL(24),
    /** u64: where the room for requests ends. */
    LIMIT(64),
    /** u64: what {@code get_default_queue} gives. */
    DEFAULT_QUEUE(72),
    /** i32: whether an enqueue that fails returns its cause, as it does under {@code -g}. */
    NAMES_CAUSES(80),
    /** u32: the length of {@link #FREE_SLOTS}. */
    FREE_COUNT(84),
    /** u32: the first slot that had never been used when the free ones were listed. */
    FIRST_FRESH(88),
    /** A u32 for each slot that may be used again. */
    FREE_SLOTS(128),

    SLOT_COUNT(1 << 16),
    SLOT_BYTES(32),
    SLOTS(FREE_SLOTS.value + SLOT_COUNT.value * Integer.BYTES),
    /** In a slot, i32. */
    REFERENCES(0),
    /** In a slot, i32: {@code CL_QUEUED} for a command and {@code CL_SUBMITTED} for a user event, until it ends. */
    STATUS(4),
    /** In a slot, u64: where its {@link #TIMES} are wanted once it is complete, or 0. */
    CAPTURE_ADDRESS(8),
    /** In a slot, two u64: nanoseconds from the command's start to its end, and to the end of its children. */
    TIMES(16),

    REQUESTS(SLOTS.value + SLOT_COUNT.value * SLOT_BYTES.value),
    /** In a request, i32: the index of the program's block kernel, or {@link #MARKER}. */
    BLOCK(0),
    /** In a request, u32. */
    WAIT_COUNT(4),
    /** In a request, u64: one more than its event's slot, or -1. */
    EVENT(8),
    /**
     * In a request, a u64 for each event to wait for. For a kernel there follow its {@code ndrange_t}, a u64 for the
     * size of each local argument, and the block's literal, padded to a multiple of 8 bytes.
     */
    WAIT_LIST(16),
    MARKER(-1),

    /** In an {@code ndrange_t}, u32. */
    RANGE_DIMENSIONS(0),
    /** In an {@code ndrange_t}, three u64. */
    RANGE_OFFSET(8),
    RANGE_GLOBAL(32),
    /** All zero if the runtime may choose. */
    RANGE_LOCAL(56),
    RANGE_BYTES(80),

    MAX_GROUP_SIZE(KernelInfo.MAX_GROUP_SIZE),
    MAX_LOCAL_BYTES(KernelInfo.MAX_LOCAL_BYTES),
    LOCAL_ALIGNMENT(KernelInfo.LOCAL_ALIGNMENT);

    private final int value;

    EnqueueLayout(int value) {
        this.value = value;
    }

    public int value() {
        return value;
    }
}

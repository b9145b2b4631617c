package org.cruller.runtime;

/**
 * A queue that kernels enqueue blocks on. It is always out of order. Its commands run once the
 * launch that enqueued them has ended, and before that launch's event completes.
 */
public final class DeviceQueue extends Resource {
    public static final int PREFERRED_BYTES = 8 << 20;
    public static final int MAX_BYTES = 32 << 20;
    /** How many device-side events one launch and its descendants can always have in use at once. */
    public static final int MAX_EVENTS = DeviceEvents.ALWAYS_AVAILABLE;

    private final Context context;
    private final int bytes;
    private final boolean profiling;
    private final long number;

    DeviceQueue(Context context, int bytes, boolean profiling, long number) {
        context.hold();
        this.context = context;
        this.bytes = bytes;
        this.profiling = profiling;
        this.number = number;
    }

    public Context context() {
        return context;
    }

    /** The room for what one launch enqueues. */
    public int bytes() {
        return bytes;
    }

    /** Whether {@code capture_event_profiling_info} gives the times of its commands. */
    public boolean isProfiling() {
        return profiling;
    }

    /** Makes this the queue that {@code get_default_queue} gives in later launches. */
    public void makeDefault() {
        checkAlive();
        context.deviceQueues().setDefault(this);
    }

    /** Its value as a {@code queue_t}, which is never 0. */
    long number() {
        return number;
    }

    @Override
    ErrorCode invalidCode() {
        return ErrorCode.INVALID_COMMAND_QUEUE;
    }

    @Override
    Resource owner() {
        return context;
    }

    @Override
    void free() {
        context.deviceQueues().remove(this);
    }
}

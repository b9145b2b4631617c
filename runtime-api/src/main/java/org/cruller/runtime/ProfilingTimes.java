package org.cruller.runtime;

/**
 * When a command was enqueued, submitted, started and ended: ascending nanoseconds on {@link Device#timestamp}.
 *
 * @param complete when the last of the kernels that it enqueued from the device had ended too
 */
public record ProfilingTimes(long queued, long submitted, long start, long end, long complete) {
    public ProfilingTimes(long queued, long submitted, long start, long end) {
        this(queued, submitted, start, end, end);
    }

    ProfilingTimes completedAt(long time) {
        return new ProfilingTimes(queued, submitted, start, end, Math.max(end, time));
    }
}

package org.cruller.runtime;

/** When a command was enqueued, submitted, started and ended: ascending nanoseconds on {@link Device#timestamp}. */
public record ProfilingTimes(long queued, long submitted, long start, long end) {}

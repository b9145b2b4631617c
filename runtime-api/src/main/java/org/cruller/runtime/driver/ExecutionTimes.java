package org.cruller.runtime.driver;

/** When a launch began and ended, in nanoseconds on the clock of {@link Driver#timestamp}. */
public record ExecutionTimes(long start, long end) {}

package org.cruller.runtime;

/** The argument for a {@code local} pointer: that many bytes for each work-group. */
public record LocalMemory(long bytes) {}

package org.cruller.intel;

import java.lang.foreign.MemorySegment;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A GEM object with its GPU address. A buffer holds a reference to it, and so does each launch that uses it. */
final class BufferObject {
    final int handle;
    final long size;

    /** The driver's own mapping, or null for the host's memory. */
    final @Nullable MemorySegment mapping;

    final AtomicInteger references = new AtomicInteger(1);

    /** Zero, which no object is given, until the object is placed. */
    long gpuAddress;

    boolean usesFullRange = true;
    boolean isSoftpinned;
    boolean isReusable;

    /** Orders the objects in the cache by age. */
    long cachedAt;

    BufferObject(int handle, long size, @Nullable MemorySegment mapping) {
        this.handle = handle;
        this.size = size;
        this.mapping = mapping;
        this.isReusable = mapping != null;
    }
}

package org.cruller.intel;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.cruller.intel.drm.Drm;
import org.cruller.intel.gen9.GpuAddress;
import org.jspecify.annotations.Nullable;

/** Idle objects kept for reuse, by size. There are four sizes to each power of two. Not thread-safe. */
final class BufferCache {
    static final long MAX_BYTES = 128 << 20;
    static final long MAX_OBJECT_BYTES = MAX_BYTES / 2;

    private static final int STEP_BITS = 2;

    private final List<ArrayDeque<BufferObject>> buckets = new ArrayList<>();
    private long bytes;
    private long clock;

    BufferCache() {
        for (int i = 0; i <= bucketOf(MAX_OBJECT_BYTES); i++) {
            buckets.add(new ArrayDeque<>());
        }
    }

    /** The size to allocate, so that the object can serve any request in its bucket later. */
    static long roundUp(long size) {
        return GpuAddress.alignUp(size, size > MAX_OBJECT_BYTES ? Drm.PAGE_BYTES : (long) Drm.PAGE_BYTES << step(size));
    }

    /** The object freed last, whose memory is the likeliest to be in the CPU's cache. */
    @Nullable
    BufferObject take(long size) {
        return size > MAX_OBJECT_BYTES
                ? null
                : taken(buckets.get(bucketOf(size)).pollLast());
    }

    /** Keeps an object, unless it is too large. */
    boolean offer(BufferObject object) {
        if (object.size > MAX_OBJECT_BYTES) {
            return false;
        }
        object.cachedAt = clock++;
        bytes += object.size;
        return buckets.get(bucketOf(object.size)).add(object);
    }

    /** Gives up the oldest object if the cache holds more than {@code limit} bytes. */
    @Nullable
    BufferObject evictAbove(long limit) {
        if (bytes <= limit) {
            return null;
        }
        ArrayDeque<BufferObject> oldest = buckets.getFirst();
        for (ArrayDeque<BufferObject> bucket : buckets) {
            if (!bucket.isEmpty() && (oldest.isEmpty() || bucket.getFirst().cachedAt < oldest.getFirst().cachedAt)) {
                oldest = bucket;
            }
        }
        return taken(oldest.pollFirst());
    }

    private @Nullable BufferObject taken(@Nullable BufferObject object) {
        if (object != null) {
            bytes -= object.size;
        }
        return object;
    }

    private static int bucketOf(long size) {
        int step = step(size);
        return (step << STEP_BITS) + (int) (((size - 1) / Drm.PAGE_BYTES) >> step);
    }

    /** Sizes near this one are two to the power of the result apart, in pages. */
    private static int step(long size) {
        long lastPage = (size - 1) / Drm.PAGE_BYTES;
        return Math.max(0, Long.SIZE - 1 - Long.numberOfLeadingZeros(lastPage) - STEP_BITS);
    }
}

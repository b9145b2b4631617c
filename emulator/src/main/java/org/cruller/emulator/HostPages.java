package org.cruller.emulator;

import static org.cruller.intel.drm.Errno.ENOMEM;
import static org.cruller.intel.gen9.GpuAddress.alignUp;

import java.io.File;

/**
 * The memory behind objects: zeroed pages, up to the process's {@link MemoryLimit}. Larger objects are cut one after
 * another from regions of huge pages, so that objects below 2 MiB get huge pages too and none is wasted on them. Not
 * thread-safe.
 */
final class HostPages {
    private static final long HUGE_PAGE_BYTES = 2 << 20;
    private static final long REGION_BYTES = 16 * HUGE_PAGE_BYTES;

    /** Below this, clearing a huge page would cost a small program more than it gains. */
    private static final long LARGE_OBJECT_BYTES = 128 << 10;

    private final long limitBytes = MemoryLimit.bytes(new File("/"));
    private long usedBytes;
    private long regionNext;
    private long regionEnd;

    long limitBytes() {
        return limitBytes;
    }

    long freeBytes() {
        return limitBytes - usedBytes;
    }

    long allocate(long bytes) {
        Refusal.unless(bytes <= freeBytes(), ENOMEM);
        long address = bytes < LARGE_OBJECT_BYTES ? map(bytes) : cutFromRegion(bytes);
        usedBytes += bytes;
        return address;
    }

    void free(long address, long bytes) {
        Libc.unmap(address, bytes);
        usedBytes -= bytes;
    }

    /** Gives back the part of the region that no object has. */
    void trim() {
        if (regionNext < regionEnd) {
            Libc.unmap(regionNext, regionEnd - regionNext);
            regionEnd = regionNext;
        }
    }

    private long cutFromRegion(long bytes) {
        if (bytes > regionEnd - regionNext) {
            trim();
            long regionBytes = Math.max(REGION_BYTES, alignUp(bytes, HUGE_PAGE_BYTES));
            long mapped = map(regionBytes + HUGE_PAGE_BYTES);
            regionNext = alignUp(mapped, HUGE_PAGE_BYTES);
            regionEnd = mapped + regionBytes + HUGE_PAGE_BYTES;
            Libc.unmap(mapped, regionNext - mapped);
            Libc.adviseHugePages(regionNext, regionEnd - regionNext);
        }
        regionNext += bytes;
        return regionNext - bytes;
    }

    private static long map(long bytes) {
        long address = Libc.map(bytes);
        Refusal.unless(address != Libc.MAP_FAILED, ENOMEM);
        return address;
    }
}

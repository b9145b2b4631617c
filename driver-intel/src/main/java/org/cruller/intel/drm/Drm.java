package org.cruller.intel.drm;

import java.lang.foreign.MemorySegment;

/**
 * An open render node. Thread-safe. Like the system calls they stand for, the methods report failure as a negated
 * {@link Errno}.
 */
public interface Drm extends AutoCloseable {
    /** The unit of memory objects and of GPU addresses. */
    int PAGE_BYTES = 4096;

    /** Makes one of the {@link Ioctl} requests, with its structure in native memory. Returns 0 on success. */
    int ioctl(int request, MemorySegment argument);

    /** Maps the object at an offset that {@link Ioctl#GEM_MMAP_OFFSET} gave, and returns its address. */
    long mmap(long offset, long length);

    /** Undoes a whole {@link #mmap}. Returns 0 on success. */
    int munmap(long address, long length);

    @Override
    void close();
}

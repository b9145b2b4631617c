package org.cruller.emulator;

import static org.cruller.intel.drm.Drm.PAGE_BYTES;
import static org.cruller.intel.drm.Errno.EFAULT;

import java.lang.foreign.MemorySegment;

/** The process's memory, by address. */
final class Host {
    static final MemorySegment MEMORY = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

    /** The end of the addresses that a process can have. */
    private static final long LIMIT = 1L << 56;

    private Host() {}

    /** What a pointer in a request's structure points to. */
    static MemorySegment at(long address, long bytes) {
        checkPointer(address, bytes);
        return MEMORY.asSlice(address, bytes);
    }

    static void checkPointer(long address, long bytes) {
        Refusal.unless(address >= PAGE_BYTES && bytes >= 0 && address <= LIMIT - bytes, EFAULT);
    }
}

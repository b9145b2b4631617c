package org.cruller.emulator;

import static org.cruller.backend.exec.NativeCall.call;
import static org.cruller.backend.exec.NativeCall.libc;

import java.lang.foreign.MemorySegment;

/** The C library's calls on pages. */
final class Libc {
    static final long MAP_FAILED = -1;

    private static final int PROT_READ_WRITE = 3;
    private static final int MAP_PRIVATE_ANONYMOUS = 0x22;
    private static final int MADV_HUGEPAGE = 14;
    private static final int MS_ASYNC = 1;

    private static final MemorySegment MMAP = libc("mmap");
    private static final MemorySegment MUNMAP = libc("munmap");
    private static final MemorySegment MADVISE = libc("madvise");
    private static final MemorySegment MSYNC = libc("msync");

    private Libc() {}

    /** New pages of zeros, or {@link #MAP_FAILED}. */
    static long map(long bytes) {
        return call(MMAP, 0, bytes, PROT_READ_WRITE, MAP_PRIVATE_ANONYMOUS, -1);
    }

    static void unmap(long address, long bytes) {
        if (bytes > 0) {
            call(MUNMAP, address, bytes, 0, 0, 0);
        }
    }

    static void adviseHugePages(long address, long bytes) {
        call(MADVISE, address, bytes, MADV_HUGEPAGE, 0, 0);
    }

    static boolean isMapped(long address, long bytes) {
        return (int) call(MSYNC, address, bytes, MS_ASYNC, 0, 0) == 0;
    }
}

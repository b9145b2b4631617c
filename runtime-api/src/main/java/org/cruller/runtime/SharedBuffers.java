package org.cruller.runtime;

import static org.cruller.backend.exec.NativeCall.call;
import static org.cruller.backend.exec.NativeCall.libc;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.cruller.backend.abi.Filler;
import org.cruller.runtime.driver.DriverBuffer;
import org.jspecify.annotations.Nullable;

/** A device's shared virtual memory: host pages that are pinned at their own address in the device's address space. */
final class SharedBuffers {
    private static final long PAGE_BYTES = 4096;
    private static final long HUGE_PAGE_BYTES = 2 << 20;
    private static final int MADV_HUGEPAGE = 14;

    // An arena would clear the pages, which touches them all, and would stop every thread to free them.
    private static final MemorySegment ALIGNED_ALLOC = libc("aligned_alloc");
    private static final MemorySegment MADVISE = libc("madvise");
    private static final MemorySegment FREE = libc("free");

    private final TreeMap<Long, Buffer> byAddress = new TreeMap<>();

    Buffer allocate(Context context, long flags, long size, long alignment) {
        if (Long.bitCount(alignment) > 1 || alignment < 0 || alignment > HUGE_PAGE_BYTES) {
            throw new OpenClException(
                    ErrorCode.INVALID_VALUE,
                    "An alignment is a power of two up to " + HUGE_PAGE_BYTES + ", not " + alignment);
        }
        long address = allocatePages(size, alignment);
        if (context.device().hasChecks()) {
            Filler.fill(MemorySegment.ofAddress(address).reinterpret(size));
        }
        DriverBuffer storage;
        try {
            storage = Memory.allocate(
                    context,
                    "shared buffer",
                    size,
                    MemorySegment.ofAddress(address).reinterpret(size));
        } catch (Throwable e) {
            call(FREE, address, 0, 0, 0, 0);
            throw e;
        }
        Buffer buffer = Buffer.shared(context, flags, storage, size, address);
        synchronized (this) {
            byAddress.put(address, buffer);
        }
        try {
            storage.setUseFullRange(true);
            storage.setSoftpinOffset(address);
            return buffer;
        } catch (Throwable e) {
            buffer.close();
            throw OpenClException.from("Pinning a shared buffer", e);
        }
    }

    /** The buffer of {@code context} that {@code address} points into, or just past. */
    synchronized @Nullable Buffer find(Context context, long address) {
        Map.Entry<Long, Buffer> below = byAddress.floorEntry(address);
        if (below == null) {
            return null;
        }
        Buffer buffer = below.getValue();
        return buffer.context() == context && address - below.getKey() <= buffer.size() ? buffer : null;
    }

    /** Frees the pages of a buffer whose storage is closed. */
    synchronized void free(long address) {
        if (byAddress.remove(address) != null) {
            call(FREE, address, 0, 0, 0, 0);
        }
    }

    synchronized List<Buffer> inUse() {
        return byAddress.values().stream()
                .filter(buffer -> buffer.referenceCount() > 0)
                .toList();
    }

    synchronized void freeAll() {
        while (!byAddress.isEmpty()) {
            free(byAddress.firstKey());
        }
    }

    private static long allocatePages(long size, long alignment) {
        long unit = Math.max(alignment, size < HUGE_PAGE_BYTES ? PAGE_BYTES : HUGE_PAGE_BYTES);
        long bytes = Math.ceilDiv(size, unit) * unit;
        long address = call(ALIGNED_ALLOC, unit, bytes, 0, 0, 0);
        if (address == 0) {
            throw new OpenClException(
                    ErrorCode.MEM_OBJECT_ALLOCATION_FAILURE, "There is no room for " + size + " shared bytes");
        }
        if (size >= HUGE_PAGE_BYTES) {
            call(MADVISE, address, bytes, MADV_HUGEPAGE, 0, 0);
        }
        return address;
    }
}

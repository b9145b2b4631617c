package org.cruller.backend.check;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.ref.Cleaner;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Zeroed pages off the heap, which launch after launch uses for its histories. They are freed with the pool. */
final class PagePool {
    static final int PAGE_BYTES = 16 << 10;

    private final Arena arena = Arena.ofShared();
    private final Queue<MemorySegment> free = new ConcurrentLinkedQueue<>();

    PagePool() {
        Cleaner.create().register(this, arena::close);
    }

    MemorySegment take() {
        MemorySegment page = free.poll();
        return page == null ? arena.allocate(PAGE_BYTES, Long.BYTES) : page.fill((byte) 0);
    }

    void giveBack(MemorySegment page) {
        free.add(page);
    }
}

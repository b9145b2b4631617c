package org.cruller.backend.check;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * The accesses that one launch has made to each granule of memory, as {@link Stamps}: the last plain write, the last
 * other access, and an earlier one that nothing ordered before that. Only what is touched takes room. Threads read and
 * write stamps with no lock, each as one word.
 */
final class History {
    static final int WRITE = 0;
    static final int OTHER = 1;
    static final int EARLIER = 2;

    private static final int PAGE_SHIFT = Integer.numberOfTrailingZeros(PagePool.PAGE_BYTES / Long.BYTES);

    /** The stamps of a run of granules. */
    final class Page {
        private final long number;
        // The address of each row of stamps, or 0 while it has none.
        private final long[] rows = new long[EARLIER + 1];

        private Page(long number) {
            this.number = number;
        }

        boolean holds(long granule) {
            return number == granule >>> PAGE_SHIFT;
        }

        /** The stamp, or 0 for none. */
        long get(int row, long granule) {
            long stamps = rows[row];
            return stamps == 0 ? 0 : Native.word(stamps + place(granule));
        }

        void set(int row, long granule, long stamp) {
            long stamps = rows[row];
            Native.setWord((stamps == 0 ? addRow(row) : stamps) + place(granule), stamp);
        }

        private synchronized long addRow(int row) {
            if (rows[row] == 0) {
                MemorySegment stamps = pool.take();
                taken.add(stamps);
                VarHandle.releaseFence();
                rows[row] = stamps.address();
            }
            return rows[row];
        }

        private static long place(long granule) {
            return (granule * Long.BYTES) & (PagePool.PAGE_BYTES - 1);
        }
    }

    private final PagePool pool;
    private final int granuleShift;
    private final Map<Long, Page> pages = new ConcurrentHashMap<>();
    private final Queue<MemorySegment> taken = new ConcurrentLinkedQueue<>();

    /** @param granuleBytes a power of two that divides the size and the alignment of every access */
    History(PagePool pool, int granuleBytes) {
        this.pool = pool;
        granuleShift = Integer.numberOfTrailingZeros(granuleBytes);
    }

    long granuleAt(long address) {
        return address >>> granuleShift;
    }

    /** @param recent the calling thread's own cache, whose length is a power of two */
    Page pageOf(long granule, @Nullable Page[] recent) {
        int slot = (int) (granule >>> PAGE_SHIFT) & (recent.length - 1);
        Page page = recent[slot];
        if (page == null || !page.holds(granule)) {
            page = pages.computeIfAbsent(granule >>> PAGE_SHIFT, Page::new);
            recent[slot] = page;
        }
        return page;
    }

    /** Once no thread is at work. */
    void release() {
        taken.forEach(pool::giveBack);
        taken.clear();
        pages.clear();
    }
}

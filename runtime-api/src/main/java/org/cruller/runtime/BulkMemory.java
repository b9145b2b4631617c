package org.cruller.runtime;

import java.lang.foreign.MemorySegment;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import org.cruller.runtime.driver.Patterns;
import org.jspecify.annotations.Nullable;

/** Copies and fills. One core cannot use all of the memory's bandwidth, so large ones are shared among them. */
final class BulkMemory {
    /** Large enough for the JVM's copy to use streaming stores, and a multiple of every pattern's size. */
    private static final long PIECE_BYTES = 4 << 20;

    /** Work on a part of a range of bytes. */
    interface Piece {
        void run(long start, long length);
    }

    private BulkMemory() {}

    static boolean isWorthSharing(long length) {
        return length >= 2 * PIECE_BYTES;
    }

    /** Runs {@code piece} over all of {@code length} bytes, on this thread and on any cores that are free. */
    static void share(long length, Piece piece) {
        SharedWork work = new SharedWork(length, piece);
        int helpers = Math.min(work.pieces, Runtime.getRuntime().availableProcessors()) - 1;
        for (int i = 0; i < helpers; i++) {
            ForkJoinPool.commonPool().execute(work);
        }
        work.run();
        work.await();
    }

    static void copy(MemorySegment source, Box from, MemorySegment destination, Box to) {
        if (from.isContiguous() && to.isContiguous()) {
            copy(source, from.start(), destination, to.start(), from.region().volume());
            return;
        }
        for (long row = 0; row < from.rowCount(); row++) {
            copy(
                    source,
                    from.rowStart(row),
                    destination,
                    to.rowStart(row),
                    from.region().x());
        }
    }

    /** Repeats {@code pattern}, whose size divides a row's, over a box. */
    static void fill(MemorySegment destination, Box box, byte[] pattern) {
        if (box.isContiguous()) {
            fill(destination.asSlice(box.start(), box.region().volume()), pattern);
            return;
        }
        for (long row = 0; row < box.rowCount(); row++) {
            fill(destination.asSlice(box.rowStart(row), box.region().x()), pattern);
        }
    }

    private static void copy(MemorySegment source, long from, MemorySegment destination, long to, long length) {
        if (isWorthSharing(length)) {
            share(length, (start, count) -> MemorySegment.copy(source, from + start, destination, to + start, count));
        } else {
            MemorySegment.copy(source, from, destination, to, length);
        }
    }

    private static void fill(MemorySegment destination, byte[] pattern) {
        MemorySegment bytes = MemorySegment.ofArray(pattern);
        if (isWorthSharing(destination.byteSize())) {
            share(destination.byteSize(), (start, count) -> Patterns.fill(destination.asSlice(start, count), bytes));
        } else {
            Patterns.fill(destination, bytes);
        }
    }

    /** Threads claim pieces as they come, so the caller never waits for a helper that has not started. */
    private static final class SharedWork implements Runnable {
        private final long length;
        private final int pieces;
        private final Piece piece;
        private final AtomicLong next = new AtomicLong();
        private final Semaphore finished = new Semaphore(0);
        private volatile @Nullable Throwable failure;

        SharedWork(long length, Piece piece) {
            this.length = length;
            this.pieces = Math.toIntExact(Math.ceilDiv(length, PIECE_BYTES));
            this.piece = piece;
        }

        @Override
        public void run() {
            for (long start = next.getAndAdd(PIECE_BYTES); start < length; start = next.getAndAdd(PIECE_BYTES)) {
                try {
                    piece.run(start, Math.min(PIECE_BYTES, length - start));
                } catch (Throwable thrown) {
                    failure = thrown;
                } finally {
                    finished.release();
                }
            }
        }

        void await() {
            finished.acquireUninterruptibly(pieces);
            Throwable thrown = failure;
            if (thrown != null) {
                throw OpenClException.from("A transfer", thrown);
            }
        }
    }
}

package org.cruller.emulator;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The threads in the background, in seats 1 and up. They start when first needed, spin briefly after a launch, and then
 * sleep.
 *
 * <p>The first is also the watcher. While batches keep coming it looks between naps for those that nobody has waited
 * for, and for launches that prove longer than expected. So only the first submission after a pause wakes a thread.
 */
final class Crew {
    private static final long NAP_NANOS = 100_000;
    private static final int QUIET_NAPS_BEFORE_SLEEP = 20;
    private static final long STACK_BYTES = 8 << 20;

    private final Engine engine;
    private final RequestQueue queue;
    private final SharedLaunch launch;
    private final Worker[] workers;
    private volatile boolean isWatching;
    private volatile boolean isClosed;

    Crew(Engine engine, RequestQueue queue, SharedLaunch launch, int size) {
        this.engine = engine;
        this.queue = queue;
        this.launch = launch;
        workers = new Worker[size];
        for (int i = 0; i < size; i++) {
            workers[i] = new Worker(i + 1);
        }
    }

    /** Sees to it that what is in the queue will run. */
    void watch() {
        if (!isWatching) {
            isWatching = true;
            workers[0].wake();
        }
    }

    void wake(int count) {
        for (int i = 0; i < Math.min(count, workers.length); i++) {
            workers[i].isCalled = true;
            workers[i].wake();
        }
    }

    void close() {
        isClosed = true;
        for (Worker worker : workers) {
            LockSupport.unpark(worker.thread);
        }
    }

    private final class Worker implements Runnable {
        private final int seat;
        private final AtomicBoolean isAwake = new AtomicBoolean();
        private volatile @Nullable Thread thread;

        /** Set when launches are being shared, so that it is worth staying on the core for the next. */
        private volatile boolean isCalled;

        private long submittedAtLastNap;
        private int quietNaps;

        Worker(int seat) {
            this.seat = seat;
        }

        void wake() {
            if (!isAwake.get() && isAwake.compareAndSet(false, true)) {
                if (thread == null) {
                    start();
                } else {
                    LockSupport.unpark(thread);
                }
            }
        }

        private void start() {
            Thread created = new Thread(null, this, "cruller-gpu-" + seat, STACK_BYTES, false);
            created.setDaemon(true);
            thread = created;
            try {
                created.start();
            } catch (OutOfMemoryError e) {
                // The process is at its limit of threads. The batch is queued by now, and waiters will do all the work.
                System.err.println("cruller: running without thread " + created.getName() + ": " + e.getMessage());
            }
        }

        @Override
        public void run() {
            while (!isClosed) {
                if (isCalled) {
                    helpWhileCalled();
                }
                if (seat == 1) {
                    launch.invite();
                    engine.lead(seat, Long.MAX_VALUE);
                }
                rest();
            }
        }

        private void helpWhileCalled() {
            for (long spin = Spin.START; spin != Spin.OVER; ) {
                if (isCalled) {
                    isCalled = false;
                    launch.help(seat);
                    spin = Spin.START;
                }
                spin = Spin.once(spin);
            }
        }

        private void rest() {
            isAwake.set(false);
            boolean naps = seat == 1 && keepsWatching();
            if (!isCalled && !isClosed) {
                if (naps) {
                    LockSupport.parkNanos(this, NAP_NANOS);
                } else {
                    LockSupport.park(this);
                }
            }
            isAwake.set(true);
            // An interrupt would make every park return at once.
            Thread.interrupted();
        }

        private boolean keepsWatching() {
            long submitted = queue.submitted();
            quietNaps = submitted == submittedAtLastNap && queue.isComplete(submitted) ? quietNaps + 1 : 0;
            submittedAtLastNap = submitted;
            if (quietNaps < QUIET_NAPS_BEFORE_SLEEP) {
                return true;
            }
            // A submitter either sees the flag fall, or has added its request before the queue is read again.
            isWatching = false;
            return !queue.isEmpty();
        }
    }
}

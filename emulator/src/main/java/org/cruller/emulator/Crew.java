package org.cruller.emulator;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The threads in the background, in seats 1 and up. They start when first needed, spin briefly after a launch, and then
 * sleep.
 *
 * <p>The first is also the watcher. While batches keep coming it looks between naps for those that nobody has waited
 * for, and for launches that prove longer than expected. So only the first submission after a pause wakes a thread.
 *
 * <p>Waking a thread costs the waker some 15 microseconds on a virtual machine. So the leader wakes only the first,
 * and each wakes two more.
 */
final class Crew {
    private static final long NAP_NANOS = 100_000;
    private static final int QUIET_NAPS_BEFORE_SLEEP = 20;
    private static final long STACK_BYTES = 8 << 20;

    private final Engine engine;
    private final RequestQueue queue;
    private final SharedLaunch launch;
    private final Worker[] workers;

    /** Counts the launches that asked for help. */
    private final AtomicInteger calls = new AtomicInteger();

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

    /** Tells the threads that are spinning of a launch. Unless it is long, the watcher learns of it after its nap. */
    void call(boolean isLong) {
        calls.incrementAndGet();
        if (Thread.currentThread().equals(workers[0].thread)) {
            workers[0].passCallOn();
        } else if (isLong) {
            workers[0].wake();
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

        private int callsSeen;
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
                if (isCalled()) {
                    helpWhileCalled();
                }
                // A newer request probably has a waiter on the way, who runs it sooner.
                if (seat == 1 && !queue.isComplete(submittedAtLastNap)) {
                    launch.invite();
                    engine.lead(seat, Long.MAX_VALUE);
                }
                rest();
            }
        }

        private boolean isCalled() {
            return calls.get() != callsSeen;
        }

        private void helpWhileCalled() {
            for (long spin = Spin.START; spin != Spin.OVER; spin = Spin.once(spin)) {
                if (isCalled()) {
                    callsSeen = calls.get();
                    passCallOn();
                    launch.help(seat);
                    spin = Spin.START;
                }
            }
        }

        private void passCallOn() {
            for (int next = 2 * seat; next <= Math.min(2 * seat + 1, workers.length); next++) {
                if (launch.wantsHelpFrom(next)) {
                    workers[next - 1].wake();
                }
            }
        }

        private void rest() {
            isAwake.set(false);
            boolean naps = seat == 1 && keepsWatching();
            if (!isCalled() && !isClosed) {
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

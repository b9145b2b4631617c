package org.cruller.emulator;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.cruller.backend.exec.KernelLoader;

/**
 * Runs the requests in order. It has no thread of its own: a thread that waits for a request runs it, so a short launch
 * is never handed from one core to another, and the {@link Crew} picks up what nobody waits for.
 *
 * <p>Each thread at work has a seat, which gives it a workspace and its share of each launch. One waiter at a time has
 * seat 0, and the crew has the others. Whoever runs the command streamer leads, and the rest help with its launches.
 */
final class Engine {
    private static final int WAITER_SEAT = 0;
    private static final int MAX_UNFINISHED = 4096;

    private final RequestQueue queue;
    private final SharedLaunch launch;
    private final Crew crew;
    private final Supervisor supervisor;
    private final CommandStreamer streamer;
    private final AtomicBoolean isLed = new AtomicBoolean();
    private final AtomicBoolean isSeatTaken = new AtomicBoolean();

    /** The threads asleep on this object's monitor. */
    private final AtomicInteger sleepers = new AtomicInteger();

    Engine(
            RequestQueue queue,
            KernelLoader loader,
            int threads,
            GpuClock clock,
            DeviceListener listener,
            Supervisor supervisor) {
        this.supervisor = supervisor;
        this.queue = queue;
        launch = new SharedLaunch(this, threads, listener, supervisor);
        crew = new Crew(this, queue, launch, Math.max(1, threads - 1));
        streamer = new CommandStreamer(new ThreadSpawner(loader, launch, clock), clock, listener, supervisor);
    }

    /** Keeps a process that never waits from queueing without end. */
    void awaitRoom() {
        await(queue.submitted() - MAX_UNFINISHED);
    }

    void submitted() {
        crew.watch();
    }

    /** Works on this thread until a request has ended. */
    void await(long request) {
        if (queue.isComplete(request)) {
            return;
        }
        boolean isSeated = false;
        try {
            for (long spin = Spin.START; !queue.isComplete(request); ) {
                isSeated = isSeated || (!isSeatTaken.get() && isSeatTaken.compareAndSet(false, true));
                if (isSeated && (lead(WAITER_SEAT, request) || launch.help(WAITER_SEAT))) {
                    spin = Spin.START;
                } else if ((spin = Spin.once(spin)) == Spin.OVER) {
                    launch.invite();
                    sleep(request, isSeated);
                    spin = Spin.START;
                }
            }
        } finally {
            if (isSeated) {
                isSeatTaken.set(false);
                wakeSleepers();
            }
        }
    }

    /** Only waits, since a batch once begun could outlast the time limit. Returns whether the request has ended. */
    synchronized boolean await(long request, long timeoutNanos) {
        long start = System.nanoTime();
        boolean isInterrupted = false;
        sleepers.incrementAndGet();
        for (long left = timeoutNanos; left > 0 && !queue.isComplete(request); ) {
            isInterrupted |= doze(left);
            left = timeoutNanos - (System.nanoTime() - start);
        }
        sleepers.decrementAndGet();
        keepInterrupt(isInterrupted);
        return queue.isComplete(request);
    }

    /** Runs the requests up to a number, unless another thread is at it. Returns whether this one led. */
    boolean lead(int seat, long lastRequest) {
        if (isLed.get() || queue.isEmpty() || !isLed.compareAndSet(false, true)) {
            return false;
        }
        try {
            for (Request request; (request = queue.peek()) != null && request.number <= lastRequest; ) {
                try {
                    streamer.run(request, seat);
                } finally {
                    queue.complete(request);
                    wakeSleepers();
                }
            }
        } finally {
            isLed.setRelease(false);
        }
        return true;
    }

    /** A launch is worth sharing. */
    void callHelpers(boolean isLong) {
        crew.call(isLong);
        wakeSleepers();
    }

    void close() {
        await(queue.submitted());
        crew.close();
        supervisor.close();
    }

    /** Sleeps until the request has ended or there may be work for this thread. */
    private synchronized void sleep(long request, boolean isSeated) {
        boolean isInterrupted = false;
        sleepers.incrementAndGet();
        while (!queue.isComplete(request) && (isSeated ? !launch.wantsHelp() : isSeatTaken.get())) {
            isInterrupted |= doze(Long.MAX_VALUE);
        }
        sleepers.decrementAndGet();
        keepInterrupt(isInterrupted);
    }

    /** Returns whether the thread was interrupted. A system call that is restarted would not end for that either. */
    private boolean doze(long nanos) {
        try {
            TimeUnit.NANOSECONDS.timedWait(this, nanos);
            return false;
        } catch (InterruptedException e) {
            return true;
        }
    }

    static void keepInterrupt(boolean isInterrupted) {
        if (isInterrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private void wakeSleepers() {
        if (sleepers.get() > 0) {
            synchronized (this) {
                notifyAll();
            }
        }
    }
}

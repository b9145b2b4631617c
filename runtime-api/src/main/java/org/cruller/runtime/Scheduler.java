package org.cruller.runtime;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * What a device's queues share: waiting for user events, and the background thread that ends the commands that nobody
 * waits for. The thread starts at the first need and sleeps when there is none.
 */
final class Scheduler implements Runnable {
    /**
     * After a pass the thread naps, and requests that are not urgent wait for it. A program that enqueues and then waits
     * so does its own work, and does not pay for a wake-up each time.
     */
    private static final long NAP_NANOS = 500_000;

    /** How much released memory commands may keep alive before an allocation waits for them. */
    private static final long MAX_RELEASED_BYTES = 256 << 20;

    private final Set<Timeline> timelines = ConcurrentHashMap.newKeySet();
    private final AtomicLong releasedBytes = new AtomicLong();

    /** Counts the things that can free a command from a user event. */
    private final AtomicLong unblockings = new AtomicLong();

    /** Made for the first out-of-order queue. */
    private volatile @Nullable Backlog backlog;

    private volatile @Nullable Thread thread;
    private volatile boolean requested;
    private volatile boolean asleep;
    private volatile boolean closed;

    void add(Timeline timeline) {
        timelines.add(timeline);
    }

    void remove(Timeline timeline) {
        timelines.remove(timeline);
    }

    Backlog backlog() {
        Backlog made = backlog;
        if (made != null) {
            return made;
        }
        synchronized (this) {
            made = backlog == null ? new Backlog(this) : backlog;
            backlog = made;
            return made;
        }
    }

    boolean isClosed() {
        return closed;
    }

    /** Works on this thread until the event has ended. An interrupt is kept for later, as OpenCL cannot cancel. */
    void await(Event event) {
        boolean interrupted = false;
        for (long seen = unblockings.get(); !event.advance(true); seen = unblockings.get()) {
            admitReady();
            synchronized (this) {
                try {
                    while (unblockings.get() == seen) {
                        wait();
                    }
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** A user event has been set or a command has failed. */
    void unblock() {
        synchronized (this) {
            unblockings.incrementAndGet();
            notifyAll();
        }
        if (thread != null) {
            wake(true);
        }
    }

    /** Has the background thread go through all that is watched. */
    void wake(boolean urgent) {
        requested = true;
        Thread running = thread;
        if (running == null) {
            startThread();
        } else if (urgent || asleep) {
            LockSupport.unpark(running);
        }
    }

    /** Sees to it that memory released with work in flight is freed, although the program may never wait. */
    void releasedInUse(long bytes) {
        boolean busy = false;
        for (Timeline timeline : timelines) {
            busy |= timeline.watch();
        }
        if (busy) {
            releasedBytes.addAndGet(bytes);
            wake(false);
        }
    }

    /** Keeps a loop that allocates, launches and releases from running far ahead of the device. */
    void reclaimMemory() {
        if (releasedBytes.get() > MAX_RELEASED_BYTES) {
            releasedBytes.set(0);
            for (Timeline timeline : timelines) {
                advance(timeline.watched());
            }
        }
    }

    /** Ends the commands that the device has finished and nobody has asked about. It waits for none. */
    void endFinished() {
        for (Timeline timeline : timelines) {
            Command last = timeline.last();
            if (last != null) {
                last.advance(false);
            }
        }
    }

    /** Ends every command and stops the thread. Says whether this call was the one to do it. */
    boolean close() {
        synchronized (this) {
            if (closed) {
                return false;
            }
            closed = true;
        }
        unblock();
        Backlog waiting = backlog;
        if (waiting != null) {
            waiting.commands().forEach(this::await);
        }
        for (Timeline timeline : timelines) {
            Command last = timeline.last();
            if (last != null) {
                await(last);
            }
        }
        Thread running = thread;
        if (running != null && running != Thread.currentThread()) {
            try {
                running.join();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
        return true;
    }

    private synchronized void startThread() {
        if (thread == null) {
            Thread started = Thread.ofPlatform().name("cruller-queues").daemon().unstarted(this);
            thread = started;
            started.start();
        } else {
            LockSupport.unpark(thread);
        }
    }

    /** The background thread. */
    @Override
    public void run() {
        while (!closed) {
            if (requested) {
                requested = false;
                Backlog waiting = backlog;
                if (waiting != null && waiting.isGathering()) {
                    requested = true;
                } else {
                    admitReady();
                }
                for (Timeline timeline : timelines) {
                    advance(timeline.watched());
                }
                LockSupport.parkNanos(this, NAP_NANOS);
            } else {
                asleep = true;
                if (!requested && !closed) {
                    LockSupport.park(this);
                }
                asleep = false;
            }
            // A callback's interrupt would make every park return at once.
            Thread.interrupted();
        }
    }

    private void admitReady() {
        Backlog waiting = backlog;
        if (waiting != null) {
            waiting.admitReady();
        }
    }

    private static void advance(@Nullable Command command) {
        if (command != null) {
            command.advance(true);
        }
    }
}

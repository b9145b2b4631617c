package org.cruller.emulator.fault;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.cruller.backend.exec.Dispatch;
import org.cruller.backend.exec.KernelException;
import org.cruller.backend.exec.NativeKernel;
import org.cruller.emulator.Supervisor;
import org.jspecify.annotations.Nullable;

/**
 * Stops a launch that runs for too long. Generating its code does not count. That code must come from a loader whose
 * variables include {@code CRULLER_TIMEOUT}, or it never looks at the flag.
 */
public final class TimeLimit implements Supervisor {
    private final boolean isShared;
    private String reason;
    private long allowedNanos;
    private long startedAt;
    private @Nullable Dispatch running;
    private @Nullable Thread watchdog;
    private boolean hasStopped;
    private boolean isClosed;

    private TimeLimit(Duration time, boolean isShared, String name) {
        this.isShared = isShared;
        allowedNanos = time.toNanos();
        reason = "the " + name + " of " + Quantities.show(time) + " ran out";
    }

    public static TimeLimit ofEachLaunch(Duration time) {
        return new TimeLimit(time, false, "time limit");
    }

    public static TimeLimit ofAllLaunches(Duration time) {
        return new TimeLimit(time, true, "time quota");
    }

    /** Stops the launch in progress, and refuses all later ones. */
    public synchronized void revoke(String why) {
        reason = why;
        allowedNanos = 0;
        notifyAll();
    }

    @Override
    public synchronized NativeKernel launchStarting(NativeKernel kernel, Dispatch dispatch, long groups) {
        if (allowedNanos <= 0) {
            throw new KernelException(reason);
        }
        if (watchdog == null) {
            watchdog = Thread.ofPlatform().name("cruller-watchdog").daemon().start(this::watch);
        }
        running = dispatch;
        startedAt = System.nanoTime();
        return kernel;
    }

    @Override
    public synchronized void launchEnded() {
        Dispatch ended = running;
        if (ended == null) {
            return;
        }
        running = null;
        allowedNanos -= isShared ? System.nanoTime() - startedAt : 0;
        if (hasStopped) {
            hasStopped = false;
            ended.setStopped(false);
            throw new KernelException(reason);
        }
    }

    @Override
    public synchronized void close() {
        isClosed = true;
        notifyAll();
    }

    /** A launch that starts during a wait cannot run out before that ends, so launches need not wake this thread. */
    private synchronized void watch() {
        while (!isClosed) {
            long left = allowedNanos - (running == null ? 0 : System.nanoTime() - startedAt);
            if (left <= 0 && running != null) {
                running.setStopped(true);
                hasStopped = true;
            }
            try {
                TimeUnit.NANOSECONDS.timedWait(
                        this, left > 0 ? left : allowedNanos > 0 ? allowedNanos : Long.MAX_VALUE);
            } catch (InterruptedException e) {
                // Only closing the node ends the watch.
            }
        }
    }
}

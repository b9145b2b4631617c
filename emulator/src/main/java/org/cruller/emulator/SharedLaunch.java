package org.cruller.emulator;

import static org.cruller.intel.gen9.GpuAddress.alignUp;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.cruller.backend.exec.Dispatch;
import org.cruller.backend.exec.Finding;
import org.cruller.backend.exec.NativeKernel;
import org.cruller.backend.exec.Workspace;
import org.jspecify.annotations.Nullable;

/**
 * Spreads the work-groups of one launch at a time over the threads.
 *
 * <p>Each seat has a share of the groups, the same from launch to launch, so that its core's caches still hold that
 * part of the data. Threads take ever smaller chunks of their own share, and then of the others'. Helpers are invited
 * at once if the kernel's last launch suggests that this one is long, and otherwise when it proves to be.
 */
final class SharedLaunch {
    /** Work below this ends before a helper has fetched what it needs. */
    private static final long SHORT_NANOS = 4_000;

    /** Work above this pays for waking a thread. */
    private static final long LONG_NANOS = 40_000;

    /** A chunk should take this long, to outweigh its claim and the call. */
    private static final long CHUNK_NANOS = 2_000;

    /** A launch that should be short still comes in a few parts, in case it is not. */
    private static final int MAX_SHARES_WHEN_SHORT = 4;

    /** A chunk is this fraction of what is left of a share. */
    private static final int CHUNK_DIVISOR = 4;

    /** Chunks of more groups than this are a multiple of it, which suits code that fuses neighbouring groups. */
    private static final int CHUNK_MULTIPLE = 16;

    /** Keeps each share's next group and end on cache lines of their own. */
    private static final int SHARE_STRIDE = 16;

    private static final int OPEN = 1 << 30;
    private static final int INVITING = 1 << 29;
    private static final int HELPERS = INVITING - 1;

    private final Engine engine;
    private final int threads;
    private final Supervisor supervisor;
    private final Workspace[] workspaces;
    private final Consumer<Finding> faults;
    private final KernelHistory history = new KernelHistory();
    private final AtomicLongArray shares;

    /** Whether groups are left and help is wanted, and how many helpers are in. The fields below hold while any is. */
    private final AtomicInteger state = new AtomicInteger();

    private final Dispatch dispatch = new Dispatch();
    private @Nullable NativeKernel kernel;
    private int shareCount;
    private long smallestChunk;
    private volatile @Nullable Throwable failure;
    private volatile @Nullable Thread sleepingLeader;

    SharedLaunch(Engine engine, int threads, DeviceListener listener, Supervisor supervisor) {
        this.supervisor = supervisor;
        this.engine = engine;
        this.threads = threads;
        shares = new AtomicLongArray((threads + 1) * SHARE_STRIDE);
        workspaces = new Workspace[threads + 1];
        for (int seat = 0; seat <= threads; seat++) {
            workspaces[seat] = new Workspace();
        }
        faults = new Consumer<>() {
            @Override
            public void accept(Finding finding) {
                listener.found(finding);
            }
        };
    }

    /** For the leader to fill in before it calls {@link #run}. */
    Dispatch dispatch() {
        return dispatch;
    }

    /** Runs all groups. However it ends, no helper is at work afterwards. */
    void run(NativeKernel kernel, long groups, int seat) {
        try {
            spread(supervisor.launchStarting(kernel, dispatch, groups), groups, seat);
        } finally {
            supervisor.launchEnded();
        }
    }

    private void spread(NativeKernel kernel, long groups, int seat) {
        if (groups == 1 || threads == 1) {
            kernel.run(dispatch, workspaces[seat], 0, groups, faults);
            return;
        }
        float groupNanos = history.groupNanos(kernel);
        boolean isShort = groupNanos * groups < SHORT_NANOS;
        divide(kernel, groups, isShort, groupNanos);
        state.set(isShort ? OPEN : OPEN | INVITING);
        try {
            if (!isShort) {
                engine.callHelpers(groupNanos * groups >= LONG_NANOS);
            }
            long start = System.nanoTime();
            long done = work(seat, start);
            if (done > 0) {
                history.record(kernel, (float) (System.nanoTime() - start) / done);
            }
        } catch (Throwable thrown) {
            failure = thrown;
        }
        awaitHelpers();
        Throwable thrown = failure;
        if (thrown != null) {
            failure = null;
            throw new BatchException(BatchException.describe(thrown));
        }
    }

    /** Asks for help with the launch in progress, if it has groups left. */
    void invite() {
        int seen = state.get();
        if (seen == OPEN && state.compareAndSet(seen, OPEN | INVITING)) {
            engine.callHelpers(true);
        }
    }

    boolean wantsHelp() {
        return (state.get() & INVITING) != 0;
    }

    /** Whether the launch has groups enough for a thread in this seat. The answer may be out of date. */
    boolean wantsHelpFrom(int seat) {
        return wantsHelp() && seat <= shareCount;
    }

    /** Returns whether there was a launch to help with. */
    boolean help(int seat) {
        int seen;
        do {
            seen = state.get();
            if ((seen & INVITING) == 0) {
                return false;
            }
        } while (!state.compareAndSet(seen, seen + 1));
        try {
            work(seat, 0);
        } catch (Throwable thrown) {
            failure = thrown;
        } finally {
            stopAdmitting();
            if (state.decrementAndGet() == 0) {
                LockSupport.unpark(sleepingLeader);
            }
        }
        return true;
    }

    private void divide(NativeKernel kernel, long groups, boolean isShort, float groupNanos) {
        this.kernel = kernel;
        shareCount = (int) Math.min(groups, isShort ? Math.min(threads, MAX_SHARES_WHEN_SHORT) : threads);
        long shareGroups = Math.ceilDiv(groups, shareCount);
        if (shareGroups >= CHUNK_MULTIPLE * CHUNK_MULTIPLE) {
            shareGroups = alignUp(shareGroups, CHUNK_MULTIPLE);
        }
        // The cap keeps a launch balanced when its groups take far longer than last time.
        long timedChunk = Math.min((long) (CHUNK_NANOS / groupNanos), shareGroups / CHUNK_DIVISOR);
        smallestChunk = isShort ? shareGroups : Math.max(1, timedChunk);
        for (int share = 0; share < shareCount; share++) {
            shares.setPlain(nextIndex(share), Math.min(groups, share * shareGroups));
            shares.setPlain(nextIndex(share) + 1, Math.min(groups, (share + 1) * shareGroups));
        }
    }

    /** Runs chunks until none is left, and returns how many groups they had. */
    private long work(int seat, long start) {
        NativeKernel code = Objects.requireNonNull(kernel);
        long done = 0;
        for (int i = 0; i < shareCount; i++) {
            int index = nextIndex((seat + i) % shareCount);
            long end = shares.getPlain(index + 1);
            for (long first; (first = shares.get(index)) < end && failure == null; ) {
                long count = chunk(end - first);
                if (shares.compareAndSet(index, first, first + count)) {
                    code.run(dispatch, workspaces[seat], first, count, faults);
                    done += count;
                }
            }
            // Help pays only if there is more to come than the share that this thread takes next.
            if (i < shareCount - 2 && state.get() == OPEN && System.nanoTime() - start > SHORT_NANOS) {
                invite();
            }
        }
        return done;
    }

    private long chunk(long left) {
        long count = Math.max(smallestChunk, left / CHUNK_DIVISOR);
        return count >= left ? left : count > CHUNK_MULTIPLE ? count & -CHUNK_MULTIPLE : count;
    }

    private void stopAdmitting() {
        int seen = state.get();
        while (seen > HELPERS && !state.compareAndSet(seen, seen & HELPERS)) {
            seen = state.get();
        }
    }

    private void awaitHelpers() {
        stopAdmitting();
        for (long spin = Spin.START; state.get() != 0; ) {
            if (spin != Spin.OVER) {
                spin = Spin.once(spin);
            } else {
                sleepUntilHelpersLeave();
            }
        }
    }

    private void sleepUntilHelpersLeave() {
        boolean isInterrupted = false;
        sleepingLeader = Thread.currentThread();
        while (state.get() != 0) {
            LockSupport.park(this);
            isInterrupted |= Thread.interrupted();
        }
        sleepingLeader = null;
        Engine.keepInterrupt(isInterrupted);
    }

    private static int nextIndex(int share) {
        return (share + 1) * SHARE_STRIDE;
    }
}

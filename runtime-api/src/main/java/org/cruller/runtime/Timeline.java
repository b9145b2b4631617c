package org.cruller.runtime;

import java.util.ArrayDeque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The unfinished commands of a queue, in the order that they run. It has no thread: whoever needs a command to end does the work.
 *
 * <p>The oldest commands are {@link #started}: launches that are flushed, which the device runs in order, and markers.
 * The rest are {@link #blocked}, behind an event, a transfer or a kernel's children. A thread claims the oldest command, finishes it with no
 * lock held, and ends it; so commands end in order, and no launch is closed while another thread syncs it.
 */
final class Timeline {
    /** Asking the device costs a call, so an enqueue looks for finished launches only this often. */
    private static final int POLL_INTERVAL = 16;

    /** With this many commands unfinished, an enqueue first finishes the older half. */
    static final int MAX_UNFINISHED = 256;

    private final Scheduler scheduler;
    private final ArrayDeque<Command> started = new ArrayDeque<>();
    private final ArrayDeque<Command> blocked = new ArrayDeque<>();
    private boolean claimed;
    private int waiters;

    /** The newest command, until it ends. */
    private volatile @Nullable Command last;

    /** The command up to which the background thread must go, until it ends. */
    private volatile @Nullable Command watched;

    /** The first failure of the device that the program has not been told of. */
    private volatile @Nullable OpenClException unreported;

    Timeline(Scheduler scheduler) {
        this.scheduler = scheduler;
    }

    /**
     * Adds a command, and takes it as far as it can go without waiting for another.
     *
     * @param callerWaits whether the caller will wait for it, so that the background thread need not
     */
    void add(Command command, boolean callerWaits) {
        boolean runsNow;
        boolean needsWatching;
        int unfinished;
        synchronized (this) {
            appendEarlierPieces(command);
            boolean ready = blocked.isEmpty() && !awaitsDescendants() && command.blocker() == null;
            boolean starts = ready && !command.isTransfer();
            runsNow = ready && started.isEmpty() && !command.isLaunch();
            if (starts || runsNow) {
                command.start();
            }
            (starts ? started : blocked).addLast(command);
            last = command;
            claimed |= runsNow;
            needsWatching = !callerWaits && !runsNow && (!starts || command.prints() || command.hasDescendants());
            if (needsWatching) {
                watched = command;
            }
            unfinished = started.size() + blocked.size();
        }
        if (runsNow) {
            retire(command);
        } else if (needsWatching) {
            scheduler.wake(false);
        }
        if (unfinished >= MAX_UNFINISHED) {
            applyBackPressure();
        } else if (unfinished % POLL_INTERVAL == 0) {
            advanceTo(command, false);
        }
    }

    /** Adds a command from the {@link Backlog}, and leaves it to the background thread or whoever waits. */
    synchronized void admit(Command command) {
        appendEarlierPieces(command);
        blocked.addLast(command);
        last = command;
        watched = command;
        command.setParked(false);
    }

    /** See {@link Event#advance}. */
    boolean advanceTo(Command target, boolean wait) {
        Event blocker = workUpTo(target, wait);
        return blocker == null ? target.isFinal() : advanceChain(target, blocker, wait);
    }

    /** Follows wait lists from queue to queue. It does not recurse, since a chain may pass through thousands. */
    private static boolean advanceChain(Command target, Event firstBlocker, boolean wait) {
        ArrayDeque<Command> chain = new ArrayDeque<>(List.of(target));
        for (Event blocker = firstBlocker; !chain.isEmpty(); ) {
            if (blocker instanceof Command other && !other.isParked()) {
                chain.push(other);
            } else if (blocker != null && !blocker.advance(wait)) {
                return false;
            }
            Command next = chain.element();
            blocker = next.queue().timeline().workUpTo(next, wait);
            if (blocker == null && !chain.pop().isFinal()) {
                return false;
            }
        }
        return true;
    }

    /** Gives the event from elsewhere that stands in the way. Null if the target has ended, or it would have to wait. */
    private @Nullable Event workUpTo(Command target, boolean wait) {
        while (!target.isFinal()) {
            Command oldest;
            synchronized (this) {
                if (wait) {
                    awaitClaim(target);
                }
                if (claimed || target.isFinal()) {
                    return null;
                }
                startReady();
                oldest = started.peekFirst();
                if (oldest == null) {
                    oldest = blocked.getFirst();
                    Event blocker = oldest.blocker();
                    if (blocker != null || (!wait && oldest.isTransfer())) {
                        return blocker;
                    }
                    oldest.start();
                } else if (!wait && !oldest.isFinished()) {
                    return null;
                }
                claimed = true;
            }
            retire(oldest);
        }
        return null;
    }

    @Nullable
    Command last() {
        return last;
    }

    @Nullable
    Command watched() {
        return watched;
    }

    /** Leaves all that is here to the background thread, and says whether there is anything. */
    synchronized boolean watch() {
        watched = last;
        return last != null;
    }

    /** Throws a failure that would otherwise pass unseen, once. */
    void throwUnreported() {
        OpenClException failure = unreported;
        if (failure != null) {
            forget(failure);
            throw failure;
        }
    }

    @SuppressWarnings("ReferenceEquality")
    synchronized void forget(@Nullable OpenClException failure) {
        if (unreported == failure) {
            unreported = null;
        }
    }

    /** Finishes and ends the oldest command, which this thread has claimed. */
    private void retire(Command oldest) {
        oldest.finish();
        synchronized (this) {
            (started.isEmpty() ? blocked : started).removeFirst();
            if (unreported == null && oldest.ownFailure() != null) {
                unreported = oldest.ownFailure();
            }
            oldest.end();
            if (last == oldest) {
                last = null;
            }
            if (watched == oldest) {
                watched = null;
            }
            claimed = false;
            if (waiters > 0) {
                notifyAll();
            }
        }
        oldest.announceFailure();
    }

    /** The pieces of a range go in together, so that no other thread's command comes between them. */
    private void appendEarlierPieces(Command command) {
        Command earlier = command.earlierPiece();
        if (earlier != null) {
            appendEarlierPieces(earlier);
            boolean starts = blocked.isEmpty() && !awaitsDescendants() && earlier.blocker() == null;
            if (starts) {
                earlier.start();
            }
            (starts ? started : blocked).addLast(earlier);
        }
    }

    private void startReady() {
        while (!blocked.isEmpty()
                && !awaitsDescendants()
                && !blocked.getFirst().isTransfer()
                && blocked.getFirst().blocker() == null) {
            Command next = blocked.removeFirst();
            next.start();
            started.addLast(next);
        }
    }

    /** Nothing is started behind such a launch, so it can only be the last. */
    private boolean awaitsDescendants() {
        return !started.isEmpty() && started.getLast().hasDescendants();
    }

    private void awaitClaim(Command target) {
        boolean interrupted = false;
        waiters++;
        while (claimed && !target.isFinal()) {
            try {
                wait();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        waiters--;
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** It gives up at a user event, which this very thread may be meant to set. */
    private void applyBackPressure() {
        Command oldest;
        do {
            synchronized (this) {
                if (started.size() + blocked.size() <= MAX_UNFINISHED / 2) {
                    return;
                }
                oldest = (started.isEmpty() ? blocked : started).getFirst();
            }
        } while (advanceTo(oldest, true));
    }
}

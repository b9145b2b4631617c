package org.cruller.runtime;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import org.cruller.runtime.driver.Timestamps;
import org.jspecify.annotations.Nullable;

/**
 * The progress of a command. Its status only falls, and always ends at {@link #COMPLETE} or at a negative error code.
 * An event owns nothing, so Java code need not close it.
 */
public abstract sealed class Event extends Resource permits Command, UserEvent {
    public static final int QUEUED = 3;
    public static final int SUBMITTED = 2;
    public static final int RUNNING = 1;
    public static final int COMPLETE = 0;

    private final Context context;
    private volatile int status;
    private volatile @Nullable List<Callback> callbacks;

    Event(Context context, int status) {
        this.context = context;
        this.status = status;
    }

    public final Context context() {
        return context;
    }

    /** The command's queue, or null for a user event. */
    public abstract @Nullable CommandQueue queue();

    public abstract CommandType type();

    /** Why the command failed, if it has. */
    public abstract @Nullable OpenClException failure();

    /** The times of a complete command on a queue with {@link CommandQueue.Property#PROFILING}. */
    public abstract ProfilingTimes profilingTimes();

    /** The packets that a kernel's {@link #profilingTimes} come from, one for each of its walkers. */
    public List<Timestamps> timestampPackets() {
        throw new OpenClException(
                ErrorCode.PROFILING_INFO_NOT_AVAILABLE, "This " + type() + " event has no timestamp packets");
    }

    /** The status now. It does not wait. */
    public final int status() {
        advance(false);
        return status;
    }

    /** Waits for the end, and gives {@link #COMPLETE} or the error code. */
    public final int awaitStatus() {
        if (!isFinal()) {
            context.device().scheduler().await(this);
        }
        if (status < COMPLETE) {
            failureSeen();
        }
        return status;
    }

    /** Waits for the end, and throws {@code EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST} if it is a failure. */
    public final void await() {
        if (awaitStatus() < COMPLETE) {
            throw waitFailure();
        }
    }

    /** Waits for all the events, as {@code clWaitForEvents} does. */
    public static void awaitAll(Event... events) {
        if (events.length == 0) {
            throw new OpenClException(ErrorCode.INVALID_VALUE, "There is no event to wait for");
        }
        for (Event event : events) {
            event.checkAlive();
            events[0].context.checkSame(event.context, "One of the events");
        }
        for (Event event : events) {
            event.awaitStatus();
        }
        for (Event event : events) {
            event.await();
        }
    }

    /**
     * Calls {@code callback} once, with no lock held: with {@code trigger} when the status reaches it, or with the error
     * code if the command fails first. If that has already happened, it is called here.
     *
     * @param trigger {@link #SUBMITTED}, {@link #RUNNING} or {@link #COMPLETE}
     */
    public final void onStatus(int trigger, IntConsumer callback) {
        if (trigger < COMPLETE || trigger > SUBMITTED) {
            throw new OpenClException(
                    ErrorCode.INVALID_VALUE, "A callback waits for SUBMITTED, RUNNING or COMPLETE, not for " + trigger);
        }
        hold();
        Callback added = new Callback(trigger, callback);
        boolean due;
        synchronized (this) {
            // The list is published before the status is read; setStatus does the reverse, so neither misses.
            List<Callback> waiting = callbacks == null ? new ArrayList<>(2) : callbacks;
            callbacks = waiting;
            due = status <= trigger;
            if (!due) {
                waiting.add(added);
            }
        }
        if (due) {
            added.run();
        } else {
            watch();
        }
    }

    /**
     * Does the work that stands between this event and its end.
     *
     * @param wait whether to wait for the device and for other threads; a user event is never waited for
     * @return whether the event has ended
     */
    abstract boolean advance(boolean wait);

    /** Makes sure that the event ends even if nobody waits for it. */
    void watch() {}

    /** The program has been told of this event's failure. */
    void failureSeen() {}

    final boolean isFinal() {
        return status <= COMPLETE;
    }

    final boolean hasFailed() {
        return status < COMPLETE;
    }

    /** Sets the status, and gives the callbacks that are now due for the caller to have run. */
    final List<Runnable> changeStatus(int next) {
        status = next;
        List<Callback> waiting = callbacks;
        if (waiting == null) {
            return List.of();
        }
        synchronized (this) {
            List<Runnable> due = new ArrayList<>();
            for (int trigger = SUBMITTED; trigger >= Math.max(next, COMPLETE); trigger--) {
                for (Callback callback : waiting) {
                    if (callback.trigger == trigger) {
                        due.add(callback.reaching(next));
                    }
                }
            }
            waiting.removeIf(callback -> callback.trigger >= next);
            return due;
        }
    }

    /** The error of whoever waited for this failed event. It names the first cause, however long the chain. */
    final OpenClException waitFailure() {
        OpenClException cause = failure();
        if (cause != null && cause.code() == ErrorCode.EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST) {
            cause = cause.getCause() instanceof OpenClException first ? first : cause;
        }
        return new OpenClException(
                ErrorCode.EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST,
                "An event that was waited for failed: " + (cause == null ? status : cause.getMessage()),
                cause);
    }

    @Override
    final ErrorCode invalidCode() {
        return ErrorCode.INVALID_EVENT;
    }

    @Override
    final @Nullable Resource owner() {
        return null;
    }

    /** It holds the event until it has run. */
    private final class Callback {
        private final int trigger;
        private final IntConsumer action;

        Callback(int trigger, IntConsumer action) {
            this.trigger = trigger;
            this.action = action;
        }

        void run() {
            reaching(status).run();
        }

        Runnable reaching(int reached) {
            return () -> {
                Callbacks.run(() -> action.accept(reached < COMPLETE ? reached : trigger));
                drop();
            };
        }
    }
}

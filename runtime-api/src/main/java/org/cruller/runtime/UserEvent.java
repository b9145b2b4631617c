package org.cruller.runtime;

import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * An event that the program ends itself, to hold commands back until then. If it is destroyed first, it fails, so that
 * nothing waits for it for ever.
 */
public final class UserEvent extends Event {
    private final AtomicBoolean decided = new AtomicBoolean();
    private volatile @Nullable OpenClException failure;

    UserEvent(Context context) {
        super(context, SUBMITTED);
    }

    public void complete() {
        setStatus(COMPLETE);
    }

    /** Ends the event with {@link #COMPLETE}, or with a negative number, which fails the commands that wait for it. */
    public void setStatus(int status) {
        checkAlive();
        if (status > COMPLETE) {
            throw new OpenClException(
                    ErrorCode.INVALID_VALUE, "A user event is set to COMPLETE or a negative number, not to " + status);
        }
        if (!end(status, "A user event was set to " + status)) {
            throw new OpenClException(ErrorCode.INVALID_OPERATION, "The user event has already been set");
        }
    }

    @Override
    public @Nullable CommandQueue queue() {
        return null;
    }

    @Override
    public CommandType type() {
        return CommandType.USER;
    }

    @Override
    public @Nullable OpenClException failure() {
        return failure;
    }

    @Override
    public ProfilingTimes profilingTimes() {
        throw new OpenClException(ErrorCode.PROFILING_INFO_NOT_AVAILABLE, "A user event has no profiling times");
    }

    @Override
    boolean advance(boolean wait) {
        if (context().device().scheduler().isClosed()) {
            end(ErrorCode.DEVICE_NOT_AVAILABLE.value(), "The device was closed before a user event was set");
        }
        return isFinal();
    }

    @Override
    void free() {
        end(ErrorCode.INVALID_EVENT.value(), "A user event was released before it was set");
    }

    private boolean end(int status, String reason) {
        if (decided.getAndSet(true)) {
            return false;
        }
        if (status < COMPLETE) {
            failure = new OpenClException(ErrorCode.EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, reason);
        }
        Iterable<Runnable> due = changeStatus(status);
        context().device().scheduler().unblock();
        for (Runnable callback : due) {
            callback.run();
        }
        return true;
    }
}

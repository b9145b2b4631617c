package org.cruller.runtime;

import java.io.IOException;
import java.util.List;
import org.cruller.runtime.driver.ExecutionTimes;
import org.cruller.runtime.driver.Timestamps;
import org.jspecify.annotations.Nullable;

/**
 * The event of an enqueued command, and the steps that take it to its end. Its {@link Timeline} lets one thread at a
 * time take a step. No step throws: whatever goes wrong becomes the command's failure.
 *
 * <p>A non-uniform range is a chain of commands, one for each piece. The program sees only the last, which takes on the
 * others' failure and time.
 */
final class Command extends Event {
    private static final Event[] NONE = {};

    private final CommandQueue queue;
    private final CommandType type;
    private final EnqueueData data;
    private final long queuedAt;
    private final boolean profiled;
    private final @Nullable Command earlierPiece;
    private final @Nullable CommandTrace trace;
    private boolean intermediate;

    /** Whether it is in the {@link Backlog}, and not yet on its timeline. */
    private volatile boolean parked;

    /** When the device ran this piece and those before it. */
    private @Nullable ExecutionTimes execution;

    /** Of a launch that enqueues, once it is flushed. Its pieces share them. */
    private @Nullable Descendants descendants;

    private Event[] waitList;
    private long submittedAt;
    private boolean flushed;
    private @Nullable ProfilingTimes times;
    private @Nullable OpenClException failure;

    /** Takes over a hold on the queue and on all that {@code data} uses. */
    Command(
            CommandQueue queue,
            CommandType type,
            EnqueueData data,
            Event[] waitList,
            long queuedAt,
            @Nullable Command earlierPiece) {
        super(queue.context(), QUEUED);
        this.queue = queue;
        this.type = type;
        this.data = data;
        this.waitList = waitList.length == 0 ? NONE : waitList.clone();
        this.queuedAt = queuedAt;
        this.profiled = queue.isProfiling() && (!(data instanceof EnqueueData.Launch launch) || launch.timed());
        this.earlierPiece = earlierPiece;
        this.trace = device().listeners().observeCommands() ? new CommandTrace() : null;
        if (earlierPiece != null) {
            earlierPiece.intermediate = true;
        }
    }

    @Override
    public CommandQueue queue() {
        return queue;
    }

    @Override
    public CommandType type() {
        return type;
    }

    @Override
    public @Nullable OpenClException failure() {
        return hasFailed() ? failure : null;
    }

    @Override
    public ProfilingTimes profilingTimes() {
        if (!profiled) {
            throw new OpenClException(
                    ErrorCode.PROFILING_INFO_NOT_AVAILABLE, "The command's queue was made without profiling");
        }
        if (status() != COMPLETE || times == null) {
            throw new OpenClException(ErrorCode.PROFILING_INFO_NOT_AVAILABLE, "The command has not completed");
        }
        return times;
    }

    @Override
    public List<Timestamps> timestampPackets() {
        profilingTimes();
        return execution == null || execution.packets().isEmpty() ? super.timestampPackets() : execution.packets();
    }

    @Override
    boolean advance(boolean wait) {
        return isFinal() || (!parked && queue.timeline().advanceTo(this, wait));
    }

    @Override
    void watch() {
        queue.timeline().watch();
        device().scheduler().wake(true);
    }

    @Override
    void failureSeen() {
        queue.timeline().forget(failure);
    }

    @Nullable
    Command earlierPiece() {
        return earlierPiece;
    }

    boolean isParked() {
        return parked;
    }

    void setParked(boolean parked) {
        this.parked = parked;
    }

    /** Whether it waits for all earlier commands, on an out-of-order queue too. */
    boolean followsAll() {
        return waitList.length == 0 && (type == CommandType.MARKER || type == CommandType.BARRIER);
    }

    boolean isTransfer() {
        return data instanceof Transfer;
    }

    boolean isLaunch() {
        return data instanceof EnqueueData.Launch;
    }

    boolean prints() {
        return data instanceof EnqueueData.Launch launch && launch.printfBuffer() != null;
    }

    /** Whether the host has kernels to run once the device has ended this one, which nothing later may overtake. */
    boolean hasDescendants() {
        return descendants != null && !intermediate;
    }

    /** How long the device ran a timed launch that has ended; else 0. */
    long ranNanos() {
        return execution == null ? 0 : execution.end() - execution.start();
    }

    /**
     * An event that this command must still wait for, once all before it on its queue have started. Null if there is
     * none, or if one has failed and so decided the outcome.
     */
    @Nullable
    Event blocker() {
        Event blocker = null;
        for (Event event : waitList) {
            // Read in this order, so that an event that fails meanwhile is not taken for complete.
            boolean ended = event.isFinal();
            if (event.hasFailed()) {
                return null;
            }
            if (!ended
                    && blocker == null
                    && !(event instanceof Command other && other.queue == queue && !other.parked)) {
                blocker = event;
            }
        }
        return blocker;
    }

    /** Submits the command, which for a launch is the flush. */
    void start() {
        descendants = earlierPiece == null ? null : earlierPiece.descendants;
        if (inheritFailure()) {
            return;
        }
        try {
            submittedAt = earlierPiece == null ? now() : earlierPiece.submittedAt;
            if (data instanceof EnqueueData.Launch launch) {
                if (earlierPiece == null
                        && launch.gpgpu().getKernel() instanceof KernelCode code
                        && code.isAncestor()) {
                    descendants = new Descendants(queue, launch, code.scope());
                }
                HostChecks checks = device().checks();
                if (checks != null) {
                    checks.beforeLaunch(launch);
                }
                launch.gpgpu().flush();
                flushed = true;
            }
            publish(SUBMITTED);
        } catch (Throwable thrown) {
            fail(thrown);
        }
    }

    /** Whether {@link #finish} would return at once. */
    boolean isFinished() {
        try {
            return data instanceof EnqueueData.Launch launch
                    ? !flushed || (!hasDescendants() && launch.gpgpu().isFinished())
                    : !isTransfer();
        } catch (Throwable thrown) {
            // The device may still be at work on it, so the sync that follows decides.
            return true;
        }
    }

    /**
     * Waits for a launch or runs a transfer, and lets go of all that the command used. That precedes {@link #end}, so a
     * program that waits and then releases an object has destroyed it.
     */
    void finish() {
        try {
            if (data instanceof EnqueueData.Launch launch) {
                finish(launch);
            } else if (!inheritFailure()) {
                runOnHost();
            }
        } catch (Throwable thrown) {
            fail(thrown);
        }
        if (trace != null && !intermediate) {
            device().listeners().commandEnded(trace.end(this, data, waitList, failure));
        }
        // This may be any call of the program's, made while it holds a lock that its destructor callbacks take.
        dropAll(data.uses(), device().callbacks());
        queue.drop(device().callbacks());
    }

    /** The failure, if it is the device's and not one passed down by the wait list. */
    @Nullable
    OpenClException ownFailure() {
        return failure == null || intermediate || failure.code() == ErrorCode.EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST
                ? null
                : failure;
    }

    /** Makes the outcome known. */
    void end() {
        waitList = NONE;
        publish(failure == null ? COMPLETE : failure.code().value());
    }

    /** Tells the context and the commands of other queues, if the command has ended in failure. */
    void announceFailure() {
        if (failure != null) {
            device().scheduler().unblock();
            OpenClException own = ownFailure();
            if (own != null) {
                context().reportError(own);
            }
        }
    }

    private void finish(EnqueueData.Launch launch) {
        try {
            if (flushed) {
                sync(launch);
                runDescendants();
            }
        } catch (Throwable thrown) {
            fail(thrown);
        }
        Launches.close(launch.gpgpu(), launch.printfBuffer(), launch.profile());
    }

    private void sync(EnqueueData.Launch launch) throws IOException {
        try {
            Launches.sync(launch, device());
        } finally {
            context().reportFindings(launch.gpgpu());
        }
        if (!inheritFailure() && launch.timed()) {
            ExecutionTimes ran = launch.gpgpu().times();
            if (earlierPiece != null && earlierPiece.execution != null) {
                ran = earlierPiece.execution.followedBy(ran);
            }
            execution = ran;
            if (trace != null) {
                trace.ran(ran, device());
            }
            if (!intermediate) {
                record(ran.start(), ran.end());
                device().listeners().launchCompleted(context(), launch, ran);
            }
        }
    }

    private void runDescendants() {
        if (descendants != null && !intermediate && failure == null) {
            descendants.run();
            times = times == null ? null : times.completedAt(now());
        }
    }

    private void runOnHost() {
        long start = now();
        if (data instanceof Transfer transfer) {
            publish(RUNNING);
            long began = trace == null ? 0 : System.nanoTime();
            transfer.run();
            HostChecks checks = device().checks();
            if (checks != null) {
                checks.afterTransfer(transfer);
            }
            if (trace != null) {
                trace.ran(began, System.nanoTime());
            }
        }
        record(start, now());
    }

    private long now() {
        return profiled ? device().driver().timestamp() : 0;
    }

    private void record(long start, long end) {
        if (profiled) {
            // A device may round the batch's ticks and the clock's differently.
            long submitted = Math.max(queuedAt, submittedAt);
            long started = Math.max(submitted, start);
            times = new ProfilingTimes(queuedAt, submitted, started, Math.max(started, end));
        }
    }

    /** Takes on the failure of an event in the wait list, and says whether the command has failed in any way. */
    private boolean inheritFailure() {
        if (failure == null && earlierPiece != null) {
            failure = earlierPiece.failure;
        }
        for (Event event : waitList) {
            if (failure == null && event.hasFailed()) {
                failure = event.waitFailure();
            }
        }
        return failure != null;
    }

    private void fail(Throwable thrown) {
        if (failure == null) {
            String what = data instanceof EnqueueData.Launch launch ? "Kernel " + launch.kernelName() : type.name();
            failure = OpenClException.from(what, thrown);
        }
    }

    private void publish(int status) {
        List<Runnable> due = changeStatus(status);
        for (int i = 0; i < due.size(); i++) {
            device().callbacks().post(due.get(i));
        }
    }

    private Device device() {
        return context().device();
    }
}

package org.cruller.intel;

import static org.cruller.runtime.driver.DriverException.Reason.DEVICE_LOST;
import static org.cruller.runtime.driver.DriverException.Reason.EXECUTION_FAILED;

import java.util.ArrayDeque;
import java.util.List;
import java.util.function.LongFunction;
import org.cruller.backend.exec.Finding;
import org.cruller.runtime.driver.DriverException;
import org.jspecify.annotations.Nullable;

/**
 * A context's launches in flight, and the states that finished ones have given back. A new launch takes the state of
 * one that has finished, whether or not anyone has closed that, so memory does not grow with the launches made.
 * Its lock also guards how each launch ends.
 */
final class Launches {
    private static final int MAX_IDLE_STATES = 512;

    final BufferManager buffers;
    final DeviceClock clock;

    /** Only if kernels are Gen9 code. */
    final @Nullable LoadedZebins zebins;

    private final I915 i915;
    private final int context;
    private final @Nullable LongFunction<List<Finding>> findings;
    private final ArrayDeque<LaunchState> idle = new ArrayDeque<>();
    private final ArrayDeque<Gen9Gpgpu> inFlight = new ArrayDeque<>();

    Launches(
            I915 i915,
            BufferManager buffers,
            DeviceClock clock,
            @Nullable LongFunction<List<Finding>> findings,
            boolean runsGen9Code) {
        zebins = runsGen9Code ? new LoadedZebins() : null;
        this.findings = findings;
        this.i915 = i915;
        this.buffers = buffers;
        this.clock = clock;
        this.context = i915.createContext();
    }

    synchronized Gen9Gpgpu create() {
        buffers.checkOpen();
        if (idle.isEmpty() && !inFlight.isEmpty()) {
            try {
                inFlight.getFirst().endIfFinished();
            } catch (DriverException e) {
                // That launch's own sync will find out. This one takes a new state.
            }
        }
        LaunchState state = idle.pollLast();
        return new Gen9Gpgpu(this, state != null ? state : new LaunchState(i915, buffers, context));
    }

    synchronized void flushed(Gen9Gpgpu launch) {
        inFlight.addLast(launch);
    }

    /** Takes back the state of a launch that the device is done with. The caller holds the lock. */
    void ended(Gen9Gpgpu launch, LaunchState state) {
        inFlight.removeFirstOccurrence(launch);
        state.reset();
        if (idle.size() < MAX_IDLE_STATES) {
            idle.addLast(state);
        } else {
            state.free();
        }
    }

    /** Drops a launch that the device may still run. Its memory must stay until the device is closed. */
    void abandoned(Gen9Gpgpu launch) {
        inFlight.removeFirstOccurrence(launch);
    }

    List<Finding> takeFindings(LaunchState state) {
        return findings == null ? List.of() : findings.apply(state.batchAddress());
    }

    /** Explains a batch that is no longer running and never wrote its tag. */
    DriverException failureOf(String kernel) {
        try {
            String reset = i915.resetsCausedBy(context) > 0 ? ", and was reset" : "";
            return new DriverException(EXECUTION_FAILED, "the device could not finish kernel " + kernel + reset);
        } catch (DriverException e) {
            return new DriverException(DEVICE_LOST, "the device was lost in kernel " + kernel + ": " + e.getMessage());
        }
    }

    void close() {
        for (Gen9Gpgpu launch = oldest(); launch != null; launch = oldest()) {
            launch.awaitEnd();
        }
        i915.destroyContext(context);
    }

    private synchronized @Nullable Gen9Gpgpu oldest() {
        return inFlight.peekFirst();
    }
}

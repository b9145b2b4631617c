package org.cruller.emulator;

import org.cruller.backend.exec.Dispatch;
import org.cruller.backend.exec.KernelException;
import org.cruller.backend.exec.NativeKernel;
import org.jspecify.annotations.Nullable;

/**
 * Watches the engine, and may interfere with it. Batches and launches come one at a time, on any thread. A hook that
 * throws {@link KernelException} fails the batch, which resets its context.
 */
public interface Supervisor {
    Supervisor NONE = new Supervisor() {};

    /** What the timestamp counter shows, this many ticks after the node was opened. */
    default long counter(long ticks) {
        return ticks;
    }

    /** The batch stays busy for as long as this takes. */
    default void batchStarting(SubmittedBatch batch) {}

    /** Returns the code to run for the launch's work-groups. */
    default NativeKernel launchStarting(NativeKernel kernel, Dispatch dispatch, long groups) {
        return kernel;
    }

    /** No thread is at work on the launch any more. */
    default void launchEnded() {}

    /** Called before any waiter learns of the end, with the reason if the batch failed. It must not throw. */
    default void batchEnded(@Nullable String failure) {}

    /** The node has been closed. */
    default void close() {}
}

package org.cruller.emulator;

import org.cruller.backend.exec.Dispatch;
import org.cruller.backend.exec.NativeKernel;
import org.jspecify.annotations.Nullable;

/** Two supervisors as one. */
record Supervisors(Supervisor first, Supervisor second) implements Supervisor {
    static Supervisor join(Supervisor first, Supervisor second) {
        return first == NONE ? second : new Supervisors(first, second);
    }

    @Override
    public long counter(long ticks) {
        return second.counter(first.counter(ticks));
    }

    @Override
    public void batchStarting(SubmittedBatch batch) {
        first.batchStarting(batch);
        second.batchStarting(batch);
    }

    @Override
    public NativeKernel launchStarting(NativeKernel kernel, Dispatch dispatch, long groups) {
        return second.launchStarting(first.launchStarting(kernel, dispatch, groups), dispatch, groups);
    }

    @Override
    public void launchEnded() {
        try {
            second.launchEnded();
        } finally {
            first.launchEnded();
        }
    }

    @Override
    public void batchEnded(@Nullable String failure) {
        second.batchEnded(failure);
        first.batchEnded(failure);
    }

    @Override
    public void close() {
        first.close();
        second.close();
    }
}

package org.cruller.backend.exec;

import java.util.function.Consumer;

/** A kernel's machine code. Many threads may run it at once, each with a workspace of its own. */
public interface NativeKernel {
    /**
     * Runs {@code count} of the dispatch's work-groups, from number {@code first}, on this thread. Long runs are
     * cheaper than many short ones. A faulty place is reported unless it is among {@link Dispatch#reportedPlaces}.
     */
    void run(Dispatch dispatch, Workspace workspace, long first, long count, Consumer<Finding> faults);
}

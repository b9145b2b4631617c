package org.cruller.backend.exec;

import java.util.function.Consumer;

/** A kernel's machine code. Many threads may run it at once, each with a workspace of its own. */
public interface NativeKernel {
    /**
     * Runs {@code count} of the dispatch's work-groups, from number {@code first}, on this thread. Long runs are
     * cheaper than many short ones. Each place in the kernel that goes out of bounds is reported once.
     */
    void run(Dispatch dispatch, Workspace workspace, long first, long count, Consumer<Finding> faults);
}

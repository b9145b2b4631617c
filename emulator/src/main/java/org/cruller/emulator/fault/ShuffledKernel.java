package org.cruller.emulator.fault;

import java.util.function.Consumer;
import org.cruller.backend.exec.Dispatch;
import org.cruller.backend.exec.Finding;
import org.cruller.backend.exec.NativeKernel;
import org.cruller.backend.exec.Workspace;

/** Runs a launch's work-groups one by one, in another order. */
record ShuffledKernel(NativeKernel kernel, Permutation order) implements NativeKernel {
    @Override
    public void run(Dispatch dispatch, Workspace workspace, long first, long count, Consumer<Finding> faults) {
        for (long group = first; group < first + count && !dispatch.isStopped(); group++) {
            kernel.run(dispatch, workspace, order.apply(group), 1, faults);
        }
    }
}

package org.cruller.perf;

import org.cruller.runtime.Device;

/** The profiler of {@code OCL_PROFILING_LINES}. It reports when the device is closed or the process exits. */
final class LineReport extends LineProfiler {
    private final Device device;

    LineReport(Device device, LineSelection selection) {
        super(selection);
        this.device = device;
    }

    @Override
    public void detach() {
        for (KernelProfile profile : profiles()) {
            Console.print(device, profile.report());
        }
        warnings().forEach(Console::warn);
    }
}

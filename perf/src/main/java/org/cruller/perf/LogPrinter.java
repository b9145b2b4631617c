package org.cruller.perf;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Set;
import org.cruller.backend.ir.ProfilingInfo;
import org.cruller.backend.profiling.Point;
import org.cruller.backend.profiling.ProfiledKernel;
import org.cruller.runtime.Device;
import org.cruller.runtime.RuntimeListener;

/** Carries out {@code OCL_PROFILING_LOG}: every kernel gets probes, and each launch prints its threads' logs. */
final class LogPrinter implements RuntimeListener {
    private final Device device;

    LogPrinter(Device device) {
        this.device = device;
    }

    @Override
    public ProfilingInfo profilingOf(String kernelName) {
        return new ProfilingInfo(Set.of(), true);
    }

    @Override
    public void profileStored(ProfiledKernel kernel, MemorySegment buffer) {
        List<Point> watched = kernel.points().stream().filter(Point::isWatched).toList();
        LaunchLogs logs = LaunchLogs.read(kernel, watched, buffer);
        Console.print(
                device,
                LogText.total(logs.threads()) + LogText.boxes(kernel.info().name(), logs));
    }
}

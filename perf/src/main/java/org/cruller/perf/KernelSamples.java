package org.cruller.perf;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.cruller.backend.ir.ProfilingInfo;
import org.cruller.backend.ir.SourceLine;
import org.cruller.backend.profiling.Point;
import org.cruller.backend.profiling.ProfiledKernel;
import org.cruller.backend.profiling.Samples;
import org.jspecify.annotations.Nullable;

/** Sums the profiles of one kernel's launches, and takes them from points to lines. Its profiler locks it. */
final class KernelSamples {
    /** What makes the kernels of several builds one. */
    record Identity(
            String name, String buildOptions, @Nullable String source, List<Point> points) {}

    private final Identity kernel;
    private final LineSelection.Choice choice;

    /** Another listener may have asked for more. */
    private final List<Point> watched;

    private @Nullable Samples sum;
    private LaunchLogs logs = LaunchLogs.NONE;

    KernelSamples(Identity kernel, LineSelection.Choice choice) {
        this.kernel = kernel;
        this.choice = choice;
        ProfilingInfo probes = choice.probes();
        watched = kernel.points().stream()
                .filter(point -> probes.watches(point.source()))
                .toList();
    }

    String name() {
        return kernel.name();
    }

    /** The lines that were asked for, and have no point. */
    List<Integer> linesWithoutCode() {
        List<Integer> lines = new ArrayList<>(choice.lines());
        lines.removeAll(watched.stream().map(point -> point.source().line()).toList());
        return lines;
    }

    void add(ProfiledKernel launched, MemorySegment buffer) {
        Samples samples = launched.layout().samples(buffer);
        sum = sum == null ? samples : sum.plus(samples);
        if (choice.mode() == LineSelection.WITH_LOGS) {
            logs = LaunchLogs.read(launched, watched, buffer);
        }
    }

    /** Null if the kernel has not run. */
    @Nullable
    KernelProfile profile() {
        Samples samples = sum;
        if (samples == null) {
            return null;
        }
        Map<SourceLine, List<Point>> byLine =
                new TreeMap<>(Comparator.comparing(SourceLine::file).thenComparingInt(SourceLine::line));
        for (Point point : watched) {
            byLine.computeIfAbsent(point.source(), _ -> new ArrayList<>()).add(point);
        }
        double[] ticks = samples.ticks(kernel.points());
        return new KernelProfile(
                kernel.name(),
                kernel.buildOptions(),
                kernel.source(),
                choice.mode(),
                samples.threads(),
                Math.round(samples.totalTicks()),
                byLine.values().stream()
                        .map(points -> line(points, samples, ticks))
                        .toList(),
                logs);
    }

    private static LineProfile line(List<Point> points, Samples samples, double[] pointTicks) {
        double ticks = 0;
        long threadVisits = 0;
        long workItemVisits = 0;
        double active = 0;
        double offered = 0;
        for (Point point : points) {
            ticks += pointTicks[point.number()];
            threadVisits = Math.max(threadVisits, samples.threadVisits(point));
            workItemVisits = Math.max(workItemVisits, samples.activeLanes(point));
            active += (double) samples.activeLanes(point);
            offered += (double) samples.offeredLanes(point);
        }
        SourceLine source = points.getFirst().source();
        return new LineProfile(
                source.file(),
                source.line(),
                Math.round(ticks),
                ticks / samples.totalTicks(),
                threadVisits,
                workItemVisits,
                offered == 0 ? 0 : active / offered);
    }
}

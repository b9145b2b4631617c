package org.cruller.perf;

import java.lang.foreign.MemorySegment;
import java.util.List;
import org.cruller.backend.profiling.Point;
import org.cruller.backend.profiling.ProfiledKernel;
import org.cruller.backend.profiling.ThreadLog;

/**
 * The logs that the first threads of one walker left.
 *
 * @param threads how many it had in all
 * @param points the watched ones, whose numbers are the indices of a log's timestamps
 */
public record LaunchLogs(long threads, List<Point> points, List<ThreadLog> logs) {
    static final LaunchLogs NONE = new LaunchLogs(0, List.of(), List.of());

    static LaunchLogs read(ProfiledKernel kernel, List<Point> watched, MemorySegment buffer) {
        return new LaunchLogs(
                kernel.layout().samples(buffer).threads(),
                watched,
                List.copyOf(kernel.layout().logs(buffer)));
    }
}

package org.cruller.perf;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where one kernel spent its time, over all its launches.
 *
 * @param source its program's, unless that was loaded from a binary
 * @param ticks of the host's timestamp counter, summed over the host's threads, without the probes' own
 * @param lines the watched lines that have code, by file and number
 * @param logs in mode 3, those of the last walker
 */
public record KernelProfile(
        String name,
        String buildOptions,
        @Nullable String source,
        int mode,
        long threads,
        long ticks,
        List<LineProfile> lines,
        LaunchLogs logs) {
    /** The report of {@code OCL_PROFILING_LINES}. */
    public String report() {
        return LineText.format(this);
    }

    /** The source as the compiler numbered its lines, safe to show. */
    List<String> sourceLines() {
        return source == null
                ? List.of()
                : source.replace("\uFEFF", "").lines().map(Console::printable).toList();
    }
}

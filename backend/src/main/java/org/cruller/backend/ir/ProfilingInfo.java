package org.cruller.backend.ir;

import java.util.HashSet;
import java.util.Set;

/**
 * How one kernel is to be profiled.
 *
 * @param lines the source lines to watch; empty for all
 * @param logsThreads whether each thread also leaves a log of when it first reached each point
 */
public record ProfilingInfo(Set<Integer> lines, boolean logsThreads) {
    public ProfilingInfo {
        lines = Set.copyOf(lines);
    }

    public boolean watches(SourceLine source) {
        return source.line() > 0 && (lines.isEmpty() || lines.contains(source.line()));
    }

    /** What serves both this request and the other. */
    public ProfilingInfo union(ProfilingInfo other) {
        Set<Integer> both = new HashSet<>();
        if (!lines.isEmpty() && !other.lines.isEmpty()) {
            both.addAll(lines);
            both.addAll(other.lines);
        }
        return new ProfilingInfo(both, logsThreads || other.logsThreads);
    }
}

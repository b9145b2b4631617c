package org.cruller.runtime.driver;

import java.util.ArrayList;
import java.util.List;

/**
 * When a launch began and ended, in nanoseconds on the clock of {@link Driver#timestamp}.
 *
 * @param packets what those times were taken from, one for each walker; none if the device writes no packets
 */
public record ExecutionTimes(long start, long end, List<Timestamps> packets) {
    public ExecutionTimes(long start, long end) {
        this(start, end, List.of());
    }

    /** This launch and the next as one. The gap between them is left out, as is all time spent on generating code. */
    public ExecutionTimes followedBy(ExecutionTimes next) {
        List<Timestamps> all = new ArrayList<>(packets);
        all.addAll(next.packets);
        return new ExecutionTimes(next.start - (end - start), next.end, List.copyOf(all));
    }
}

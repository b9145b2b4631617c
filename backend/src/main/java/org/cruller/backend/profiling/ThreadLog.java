package org.cruller.backend.profiling;

import java.util.List;
import org.cruller.backend.abi.Size3;

/**
 * What one thread, which is a vector of work-items, noted of itself. Times are ticks of the host's timestamp counter.
 *
 * @param processor the host's processor that it began on
 * @param epilog the prolog, plus its time without the probes'
 * @param timestamps for each point, the ticks from the prolog to the first visit; 0 if there was none
 */
public record ThreadLog(
        int lanes,
        int processor,
        long dispatchMask,
        long prolog,
        long epilog,
        Size3 firstId,
        Size3 lastId,
        List<Long> timestamps) {}

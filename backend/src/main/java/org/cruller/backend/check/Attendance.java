package org.cruller.backend.check;

import java.util.Arrays;
import java.util.BitSet;
import org.cruller.backend.ir.SourceLine;
import org.jspecify.annotations.Nullable;

/**
 * Sees that all of a group's work-items come to the same barrier. A vector that has passed it may come to the next
 * before the other vectors have moved, so the barrier is settled when the first one passes.
 */
final class Attendance {
    private final CheckedLaunch launch;
    private final int groupSize;
    // For each work-item, the barrier that it waits at.
    private final Site.@Nullable Arrival[] waiting;
    // Vectors, by their first work-item, that wait, and that have yet to pass the barrier that was settled.
    private final BitSet arrived = new BitSet();
    private final BitSet released = new BitSet();
    private int flags;

    Attendance(CheckedLaunch launch) {
        this.launch = launch;
        groupSize = launch.geometry().groupSize();
        waiting = new Site.Arrival[groupSize];
    }

    void arrive(Site.Arrival barrier, int firstItem, long lanes, int fenceFlags) {
        for (long rest = lanes; rest != 0; rest &= rest - 1) {
            waiting[firstItem + Long.numberOfTrailingZeros(rest)] = barrier;
        }
        arrived.set(firstItem);
        flags = fenceFlags;
    }

    void pass(int firstItem, long group, Ordering ordering, Reporter reporter) {
        if (!released.get(firstItem)) {
            settle(group, reporter);
            ordering.passBarrier(flags);
            released.or(arrived);
            arrived.clear();
        }
        released.clear(firstItem);
    }

    /** Sees that the lanes are all of their sub-group. */
    void meet(Site.Meeting meeting, int firstItem, long lanes, long group, Reporter reporter) {
        int absent = firstItem + Long.numberOfTrailingZeros(~lanes);
        if (absent < Math.min(groupSize, firstItem + launch.lanes())) {
            reporter.divergence(
                    new Reporter.Witness(meeting.source(), group, firstItem + Long.numberOfTrailingZeros(lanes)),
                    meeting.isBarrier() ? "sub-group barrier" : "collective function",
                    new Reporter.Witness(SourceLine.UNKNOWN, group, absent));
        }
    }

    // Two calls on one line are two barriers.
    @SuppressWarnings("ReferenceEquality")
    private void settle(long group, Reporter reporter) {
        int first = 0;
        while (first < groupSize - 1 && waiting[first] == null) {
            first++;
        }
        Site.Arrival barrier = waiting[first];
        for (int item = 0; barrier != null && item < groupSize; item++) {
            Site.Arrival own = waiting[item];
            if (own != barrier) {
                reporter.divergence(
                        new Reporter.Witness(barrier.source(), group, first),
                        "barrier",
                        new Reporter.Witness(own == null ? SourceLine.UNKNOWN : own.source(), group, item));
                break;
            }
        }
        Arrays.fill(waiting, null);
    }
}

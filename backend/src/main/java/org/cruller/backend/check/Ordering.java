package org.cruller.backend.check;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Set;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.abi.SubGroups;

/** Which earlier accesses happen before those of the group that a thread is running. Its time counts its barriers. */
final class Ordering {
    static final int LOCAL_FENCE = 1;
    private static final int GLOBAL_OR_IMAGE_FENCE = 2 | 4;

    private final Stamps stamps;
    private final int subGroupSize;
    private final Set<Long> releasingGroups;
    private final long[] subGroupBarriers = new long[SubGroups.MOST];
    private final BitSet acquired = new BitSet();
    private long group;
    private long time;
    private long localBarrier;
    private long globalBarrier;
    private boolean hasReleased;

    /** @param releasingGroups shared by the launch's threads */
    Ordering(Stamps stamps, int subGroupSize, Set<Long> releasingGroups) {
        this.stamps = stamps;
        this.subGroupSize = subGroupSize;
        this.releasingGroups = releasingGroups;
    }

    void beginGroup(long number) {
        if (time > 0) {
            Arrays.fill(subGroupBarriers, 0);
        }
        group = number;
        time = 0;
        localBarrier = 0;
        globalBarrier = 0;
        hasReleased = false;
        acquired.clear();
    }

    long stamp(int site) {
        return stamps.of(group, site, Math.min(time, stamps.lastTime()));
    }

    void passBarrier(int flags) {
        time++;
        localBarrier = (flags & LOCAL_FENCE) != 0 ? time : localBarrier;
        globalBarrier = (flags & GLOBAL_OR_IMAGE_FENCE) != 0 ? time : globalBarrier;
        shareAcquired(0, KernelInfo.MAX_GROUP_SIZE);
    }

    void passSubGroupBarrier(int firstItem) {
        subGroupBarriers[firstItem / subGroupSize] = ++time;
        shareAcquired(firstItem, firstItem + subGroupSize);
    }

    /** Which atomics pair up is not followed: after a fence, a work-item comes after all groups that have had one. */
    void passFence(int item) {
        acquired.set(item);
        if (!hasReleased) {
            hasReleased = true;
            releasingGroups.add(group);
        }
    }

    boolean isOwnGroup(long stamp) {
        return stamps.group(stamp) == group;
    }

    /** Whether the stamped access happens before the one that the item makes now. */
    boolean precedes(long stamp, int item, boolean isLocal) {
        if (isOwnGroup(stamp)) {
            int other = Stamps.item(stamp);
            long then = stamps.time(stamp);
            if (other == item
                    || then < (isLocal ? localBarrier : globalBarrier)
                    || (then < subGroupBarriers[item / subGroupSize] && (other ^ item) < subGroupSize)) {
                return true;
            }
        } else if (isLocal) {
            // An earlier group had the same piece of the host's memory.
            return true;
        }
        return hasReleased && acquired.get(item) && releasingGroups.contains(stamps.group(stamp));
    }

    private void shareAcquired(int from, int to) {
        int first = acquired.nextSetBit(from);
        if (first >= 0 && first < to) {
            acquired.set(from, to);
        }
    }
}

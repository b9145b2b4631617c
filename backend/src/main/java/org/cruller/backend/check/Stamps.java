package org.cruller.backend.check;

import org.cruller.backend.abi.KernelInfo;

/**
 * Packs who made an access, where and when, into a word that is never 0. From its low end: the linear local id, the
 * group's number in the launch, the site's number plus one, and the group's time in all the bits that are left.
 */
final class Stamps {
    private static final int ITEM_BITS = Integer.numberOfTrailingZeros(KernelInfo.MAX_GROUP_SIZE);
    // No launch with more groups would ever end.
    private static final int MOST_GROUP_BITS = 32;

    private final int siteShift;
    private final int timeShift;

    Stamps(long groups, int sites) {
        siteShift = ITEM_BITS + Math.min(bitsFor(groups), MOST_GROUP_BITS);
        timeShift = Math.min(siteShift + bitsFor(sites), Long.SIZE - 2);
    }

    /** The stamp of the group's first work-item. Each next one's is 1 more. */
    long of(long group, int site, long time) {
        return time << timeShift | (site + 1L) << siteShift | ((group << ITEM_BITS) & ((1L << siteShift) - 1));
    }

    static int item(long stamp) {
        return (int) stamp & (KernelInfo.MAX_GROUP_SIZE - 1);
    }

    long group(long stamp) {
        return (stamp & ((1L << siteShift) - 1)) >>> ITEM_BITS;
    }

    int site(long stamp) {
        return (int) ((stamp & ((1L << timeShift) - 1)) >>> siteShift) - 1;
    }

    long time(long stamp) {
        return stamp >>> timeShift;
    }

    long lastTime() {
        return -1L >>> timeShift;
    }

    private static int bitsFor(long greatest) {
        return Long.SIZE - Long.numberOfLeadingZeros(greatest);
    }
}

package org.cruller.backend.check;

import org.jspecify.annotations.Nullable;

/** Compares each access of one thread with the history of its place, and adds it to that. */
final class Races {
    private static final int RECENT_PAGES = 256;

    private final CheckedLaunch launch;
    private final Ordering ordering;
    private final Stamps stamps;
    private final AccessKind[] kinds;
    private final History.@Nullable Page[] recentLocal = new History.Page[RECENT_PAGES];
    private final History.@Nullable Page[] recentGlobal = new History.Page[RECENT_PAGES];

    Races(CheckedLaunch launch, Ordering ordering) {
        this.launch = launch;
        this.ordering = ordering;
        stamps = launch.stamps();
        kinds = launch.accessKinds();
    }

    /**
     * Gives the stamp of an access that this one races with, or 0.
     *
     * @param changes false for a write of what is there already, which is harmless beside another write
     */
    long record(long stamp, Site.Access access, long address, boolean isLocal, boolean changes) {
        History history = launch.history(isLocal);
        AccessKind kind = access.kind();
        int item = Stamps.item(stamp);
        long rival = 0;
        long last = history.granuleAt(address + access.bytes() - 1);
        for (long granule = history.granuleAt(address); granule <= last; granule++) {
            History.Page page = history.pageOf(granule, isLocal ? recentLocal : recentGlobal);
            long write = page.get(History.WRITE, granule);
            if (write != 0 && changes && !ordering.precedes(write, item, isLocal)) {
                rival = write;
            }
            long other = page.get(History.OTHER, granule);
            if (other != 0) {
                long earlier = page.get(History.EARLIER, granule);
                rival = races(other, kind, item, isLocal) ? other : rival;
                rival = earlier != 0 && races(earlier, kind, item, isLocal) ? earlier : rival;
                if (kind != AccessKind.WRITE && isWorthKeeping(other, earlier, kind, item, isLocal)) {
                    page.set(History.EARLIER, granule, other);
                }
            }
            page.set(kind == AccessKind.WRITE ? History.WRITE : History.OTHER, granule, stamp);
        }
        return rival;
    }

    private boolean races(long stamp, AccessKind kind, int item, boolean isLocal) {
        return kind.conflictsWith(kinds[stamps.site(stamp)]) && !ordering.precedes(stamp, item, isLocal);
    }

    // No barrier of this group will ever order another group's access, so such a one is never given up.
    private boolean isWorthKeeping(long other, long earlier, AccessKind kind, int item, boolean isLocal) {
        return (earlier == 0 || isLocal || ordering.isOwnGroup(earlier))
                && (kinds[stamps.site(other)] != kind || !ordering.precedes(other, item, isLocal));
    }
}

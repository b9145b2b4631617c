package org.cruller.backend.check;

import java.lang.invoke.VarHandle;
import org.cruller.backend.abi.BufferRules;
import org.cruller.backend.abi.Filler;
import org.cruller.backend.codegen.Announcement;
import org.cruller.backend.ir.SourceLine;
import org.cruller.backend.vectorize.Region;

/** Hears what the groups that one thread runs of a launch announce. */
final class Observer {
    private final CheckedLaunch launch;
    private final Geometry geometry;
    private final Reporter reporter;
    private final Ordering ordering;
    private final Races races;
    private final Attendance attendance;
    // For each site, one more than the site that it was last seen to race with: a race is mostly seen again and again.
    private final int[] lastRivals;
    private final boolean[] brokeRule;
    private long group;

    Observer(CheckedLaunch launch, Reporter reporter) {
        this.launch = launch;
        this.reporter = reporter;
        geometry = launch.geometry();
        ordering = launch.newOrdering();
        races = new Races(launch, ordering);
        attendance = new Attendance(launch);
        lastRivals = new int[launch.accessKinds().length];
        brokeRule = new boolean[lastRivals.length];
    }

    /** @param lanes a bit for each, and at least one */
    void hear(long workspace, int number, long lanes) {
        Site site = launch.site(number);
        int first = geometry.announcedItem(workspace);
        if (site instanceof Site.Access access) {
            access(workspace, number, access, first, lanes);
            return;
        }
        int lane = Long.numberOfTrailingZeros(lanes);
        if (site instanceof Site.Step step) {
            step(step, workspace, first, lanes);
        } else if (site instanceof Site.Arrival barrier) {
            attendance.arrive(barrier, first, lanes, (int) firstValue(workspace, lane));
        } else if (site instanceof Site.Meeting meeting) {
            attendance.meet(meeting, first, lanes, group, reporter);
            if (meeting.isBarrier()) {
                ordering.passSubGroupBarrier(first);
            }
        } else if (site instanceof Site.Misaligned(Site.Access access)) {
            launch.stopWatching(number);
            reporter.misaligned(witness(access.source(), first + lane), access, firstValue(workspace, lane));
        } else if (site instanceof Site.Uninitialised(SourceLine source, String use)) {
            launch.stopWatching(number);
            reporter.uninitialised(witness(source, first + lane), use);
        }
    }

    private void step(Site.Step step, long workspace, int first, long lanes) {
        switch (step) {
            case GROUP_BEGINS -> {
                group = geometry.announcedGroup(workspace);
                ordering.beginGroup(group);
                Filler.fill(Native.ALL.asSlice(
                        workspace + Announcement.LOCAL_OFFSET, launch.places().localBytes()));
            }
            case BARRIER_PASSED -> attendance.pass(first, group, ordering, reporter);
            case FENCE -> {
                for (long rest = lanes; rest != 0; rest &= rest - 1) {
                    ordering.passFence(first + Long.numberOfTrailingZeros(rest));
                }
            }
        }
    }

    private void access(long workspace, int number, Site.Access access, int first, long lanes) {
        long firstStamp = ordering.stamp(number) + first;
        boolean mayLeadAnywhere = access.region() instanceof Region.Anywhere;
        Places.Span span = launch.span(number);
        long previous = 0;
        int alike = 0;
        for (long rest = lanes; rest != 0; rest &= rest - 1) {
            int lane = Long.numberOfTrailingZeros(rest);
            long offset = firstValue(workspace, lane);
            alike = offset == previous ? alike + 1 : 1;
            previous = offset;
            // A history keeps two readers of a place, and a third could race with nothing that neither does.
            if (alike > 2 && access.kind() == AccessKind.READ) {
                continue;
            }
            if (mayLeadAnywhere && !span.holds(offset, access.bytes())) {
                span = launch.places().around(offset, access.bytes());
            }
            if (!span.holds(offset, access.bytes())) {
                continue;
            }
            BufferRules.Rule broken = launch.ruleBroken(span, access);
            if (broken != null && !brokeRule[number]) {
                brokeRule[number] = true;
                reporter.forbidden(witness(access.source(), first + lane), access, offset, broken);
            }
            long address = offset
                    - span.origin()
                    + span.start()
                    + (span.isLocal() ? workspace + Announcement.LOCAL_OFFSET : 0);
            boolean changes = access.kind() != AccessKind.WRITE || storeEarly(workspace, access, lane, address);
            long rival = races.record(firstStamp + lane, access, address, span.isLocal(), changes);
            if (rival != 0) {
                race(number, access, offset, first + lane, rival);
            }
        }
    }

    // Once its stamp can be seen, other lanes and threads must find the value there to compare theirs with.
    private boolean storeEarly(long workspace, Site.Access store, int lane, long address) {
        boolean changes = false;
        int bytes = store.elementBytes();
        for (long i = 0; i < store.count(); i++) {
            long element = workspace + Announcement.OTHERS_OFFSET + (i * launch.lanes() + lane) * bytes;
            changes |= Native.copy(element, address + i * bytes, bytes);
        }
        VarHandle.releaseFence();
        return changes;
    }

    private void race(int number, Site.Access access, long offset, int item, long stamp) {
        int site = launch.stamps().site(stamp);
        if (lastRivals[number] != site + 1 && launch.site(site) instanceof Site.Access other) {
            lastRivals[number] = site + 1;
            Reporter.Witness rival =
                    new Reporter.Witness(other.source(), launch.stamps().group(stamp), Stamps.item(stamp));
            reporter.race(witness(access.source(), item), access, offset, rival, other.kind());
        }
    }

    private Reporter.Witness witness(SourceLine source, int item) {
        return new Reporter.Witness(source, group, item);
    }

    private static long firstValue(long workspace, int lane) {
        return Native.word(workspace + Announcement.FIRST_OFFSET + (long) lane * Long.BYTES);
    }
}

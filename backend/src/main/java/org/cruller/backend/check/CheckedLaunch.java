package org.cruller.backend.check;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.cruller.backend.abi.BufferRules;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.abi.SubGroups;
import org.cruller.backend.exec.Dispatch;
import org.cruller.backend.exec.Finding;
import org.cruller.backend.exec.NativeKernel;
import org.cruller.backend.exec.Workspace;
import org.cruller.backend.vectorize.Region;
import org.jspecify.annotations.Nullable;

/** One launch of instrumented code, and what the threads that run it share. */
final class CheckedLaunch implements NativeKernel {
    private static final int WIDEST_GRANULE = 16;

    private final Checker checker;
    private final Checker.Code code;
    private final Site[] sites;
    private final AccessKind[] kinds;
    private final Places.Span[] spans;
    private final Geometry geometry;
    private final Places places;
    private final Stamps stamps;
    private final MemorySegment watched;
    // For each surface, the rule that a read breaks and the one that a write does.
    private final BufferRules.@Nullable Rule[] rules;
    private final History localHistory;
    private final History globalHistory;
    private final Set<Long> releasingGroups = ConcurrentHashMap.newKeySet();
    private final Map<Workspace, Observer> observers = new ConcurrentHashMap<>();
    private final AtomicLong groupsLeft;

    CheckedLaunch(Checker checker, Checker.Code code, Dispatch dispatch) {
        this.checker = checker;
        this.code = code;
        KernelInfo kernel = code.kernel().info();
        sites = code.checks().sites().toArray(new Site[0]);
        geometry = new Geometry(dispatch);
        places = new Places(dispatch, kernel);
        stamps = new Stamps(geometry.groups(), sites.length);
        groupsLeft = new AtomicLong(geometry.groups());
        rules = new BufferRules.Rule[2 * kernel.surfaceCount()];
        for (int i = 0; i < rules.length; i++) {
            rules[i] = BufferRules.broken(dispatch.payload(), kernel, i / 2, i % 2 == 1);
        }
        kinds = new AccessKind[sites.length];
        spans = new Places.Span[sites.length];
        for (int i = 0; i < sites.length; i++) {
            kinds[i] = sites[i] instanceof Site.Access access ? access.kind() : AccessKind.READ;
            spans[i] = sites[i] instanceof Site.Access access ? places.of(access.region()) : Places.Span.NONE;
        }
        watched = Arena.ofAuto().allocate(sites.length).fill((byte) 1);
        ignoreReadsOfWhatIsNeverWritten();
        localHistory = new History(checker.pages(), granuleBytes(true));
        globalHistory = new History(checker.pages(), granuleBytes(false));
        dispatch.setObserver(checker.entry(), watched.address());
    }

    @Override
    public void run(Dispatch dispatch, Workspace workspace, long first, long count, Consumer<Finding> findings) {
        Observer observer = observers.computeIfAbsent(
                workspace,
                _ -> new Observer(
                        this,
                        new Reporter(code.kernel().info().name(), geometry, dispatch.reportedPlaces(), findings)));
        try {
            checker.observe(observer, () -> code.machine().run(dispatch, workspace, first, count, findings));
        } finally {
            if (groupsLeft.addAndGet(-count) == 0) {
                localHistory.release();
                globalHistory.release();
                observers.clear();
            }
        }
    }

    Site site(int number) {
        return sites[number];
    }

    /** By site. */
    AccessKind[] accessKinds() {
        return kinds;
    }

    Places.Span span(int site) {
        return spans[site];
    }

    BufferRules.@Nullable Rule ruleBroken(Places.Span span, Site.Access access) {
        return span.bti() == Places.NO_SURFACE
                ? null
                : rules[2 * span.bti() + (access.kind().writes() ? 1 : 0)];
    }

    void stopWatching(int site) {
        watched.set(JAVA_BYTE, site, (byte) 0);
    }

    History history(boolean isLocal) {
        return isLocal ? localHistory : globalHistory;
    }

    Ordering newOrdering() {
        return new Ordering(stamps, SubGroups.size(code.kernel().info()), releasingGroups);
    }

    int lanes() {
        return code.kernel().lanes();
    }

    Geometry geometry() {
        return geometry;
    }

    Places places() {
        return places;
    }

    Stamps stamps() {
        return stamps;
    }

    // Most reads are such. Two arguments may be one buffer, so only a launch can tell.
    private void ignoreReadsOfWhatIsNeverWritten() {
        Set<Places.Span> written = new HashSet<>();
        for (int i = 0; i < sites.length; i++) {
            if (sites[i] instanceof Site.Access access && access.kind().writes()) {
                if (access.region() instanceof Region.Anywhere) {
                    return;
                }
                written.add(spans[i]);
            }
        }
        for (int i = 0; i < sites.length; i++) {
            if (sites[i] instanceof Site.Access access
                    && !(access.region() instanceof Region.Anywhere)
                    && written.stream().noneMatch(spans[i]::overlaps)
                    && ruleBroken(spans[i], access) == null) {
                stopWatching(i);
            }
        }
    }

    private int granuleBytes(boolean isLocal) {
        long multiples = WIDEST_GRANULE;
        for (int i = 0; i < sites.length; i++) {
            if (sites[i] instanceof Site.Access access
                    && watched.get(JAVA_BYTE, i) != 0
                    && (spans[i].isLocal() == isLocal || access.region() instanceof Region.Anywhere)) {
                multiples |= access.bytes() | access.alignment() | spans[i].start();
            }
        }
        return (int) Long.lowestOneBit(multiples);
    }
}

package org.cruller.backend.exec;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.cruller.backend.abi.GlobalLayout;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.abi.KernelParameter;
import org.cruller.backend.abi.Payload;
import org.cruller.backend.abi.Size3;
import org.cruller.backend.abi.SubGroups;
import org.cruller.backend.analysis.ControlFlow;
import org.cruller.backend.ir.AddressSpace;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.ImageField;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.WorkItem;
import org.cruller.backend.vectorize.Mapping;
import org.cruller.backend.vectorize.Specialisation;
import org.cruller.backend.vectorize.Specialisation.Fact;
import org.jspecify.annotations.Nullable;

/** Decides, for each launch of one kernel, what its machine code may take for granted. */
final class Specialiser {
    private static final int SHORTEST_ROW = 4;
    private static final int PLAIN_LANES = 16;
    // Smaller launches gain too little to be worth another piece of code.
    private static final long MANY_ITEMS = 4096;
    private static final long FEW_ITEMS = 2 * PLAIN_LANES;
    private static final long LARGE_ITEMS = 1 << 20;
    private static final long LARGE_BYTES = 48 << 20;
    // The processor does not see a tile's rows coming, so waits for each line that it must read before it can write it.
    private static final long LARGE_BYTES_IN_TILES = LARGE_BYTES / 2;
    private static final long SMALL_ID = Integer.MAX_VALUE - 2L * Specialisation.MAX_LANES;

    private final KernelInfo info;
    private final boolean cooperates;
    private final boolean seesGroupsInX;
    private final boolean seesGroupsInY;
    private final boolean seesSubGroups;
    private final boolean hasLoops;

    /** @param keepsGroupsApart whether no vector may span work-groups */
    Specialiser(Function kernel, boolean keepsGroupsApart) {
        info = kernel.kernel();
        boolean shares = GlobalLayout.of(kernel, AddressSpace.LOCAL).size() > 0;
        for (KernelParameter parameter : info.parameters()) {
            shares |= parameter.kind() == KernelParameter.Kind.LOCAL;
        }
        boolean[] sees = new boolean[3];
        for (Instruction instruction : kernel.instructions()) {
            shares |= instruction.op() == Op.BARRIER;
            if (instruction.detail() instanceof WorkItem question
                    && (question.query() == WorkItem.Query.LOCAL_ID || question.query() == WorkItem.Query.GROUP_ID)) {
                sees[question.dimension()] = true;
            }
        }
        cooperates = shares || keepsGroupsApart;
        seesGroupsInX = sees[0];
        seesGroupsInY = sees[1];
        seesSubGroups = SubGroups.areSeenBy(kernel);
        hasLoops = new ControlFlow(kernel).hasCycle();
    }

    /** Whether one work-item at a time gives the same results. */
    boolean suitsOneLane() {
        return !seesSubGroups;
    }

    /** The bits of the payload that {@link #of} looks at. */
    long[] relevantBits() {
        long[] bits = new long[Math.ceilDiv(info.payloadBytes(), Long.BYTES)];
        MemorySegment bytes = MemorySegment.ofArray(bits);
        bytes.asSlice(0, Payload.ARGUMENTS_OFFSET).fill((byte) -1);
        for (KernelParameter parameter : info.parameters()) {
            if (parameter.kind() == KernelParameter.Kind.SAMPLER || parameter.bti() != KernelInfo.NO_BTI) {
                bytes.asSlice(parameter.offset(), parameter.size()).fill((byte) -1);
            }
        }
        return bits;
    }

    Specialisation of(Dispatch dispatch) {
        Size3 local = dispatch.localSize();
        checkLimits(dispatch, local);
        long row = local.x() * Math.min(dispatch.get(Dispatch.GROUP_COUNT_OFFSET), Integer.MAX_VALUE);
        boolean hasRows = local.volume() > local.x();
        // Programs that try one odd size after another should not wait for new code each time.
        boolean fixed = Long.bitCount(local.volume()) == 1 || info.requiredLocalSize() != null;
        if (seesSubGroups) {
            int lanes = SubGroups.size(info);
            return hasRows && local.x() % lanes != 0
                    ? of(dispatch, Mapping.FLAT, local, lanes)
                    : of(dispatch, Mapping.ROWS, fixed ? local : null, lanes);
        }
        boolean spans = !cooperates
                && (row >= SHORTEST_ROW || !hasRows || items(dispatch) < MANY_ITEMS)
                && (!seesGroupsInX || (local.x() < PLAIN_LANES && row > local.x()));
        if (spans) {
            // A few groups of one work-item are tasks, each meant for a core of its own.
            boolean areTasks = hasLoops && local.volume() == 1 && items(dispatch) <= PLAIN_LANES;
            int lanes = row == 1 || areTasks ? 1 : row <= FEW_ITEMS ? PLAIN_LANES : Specialisation.MAX_LANES;
            return of(dispatch, Mapping.SPAN, seesGroupsInX ? local : null, lanes);
        }
        if (local.x() < SHORTEST_ROW && hasRows) {
            return of(dispatch, Mapping.FLAT, local, lanesFor(local.volume()));
        }

        return of(
                dispatch,
                Mapping.ROWS,
                fixed ? local : null,
                fixed ? lanesFor(local.x()) : local.x() <= PLAIN_LANES / 2 ? PLAIN_LANES / 2 : PLAIN_LANES);
    }

    private Specialisation of(Dispatch dispatch, Mapping mapping, @Nullable Size3 localSize, int mostLanes) {
        MemorySegment payload = dispatch.payload();
        List<Integer> settings = new ArrayList<>();
        boolean interior = false;
        for (KernelParameter parameter : info.parameters()) {
            if (parameter.kind() == KernelParameter.Kind.SAMPLER) {
                settings.add(payload.get(JAVA_INT_UNALIGNED, parameter.offset()));
            } else if (parameter.kind() == KernelParameter.Kind.IMAGE) {
                for (ImageField field : ImageField.SETTINGS) {
                    settings.add(dispatch.imageField(parameter.bti(), field));
                }
            } else if (parameter.bti() != KernelInfo.NO_BTI) {
                long start = dispatch.get(Dispatch.surfaceOffset(parameter.bti()) + Dispatch.RANGE_GPU_OFFSET);
                interior |= payload.get(JAVA_LONG_UNALIGNED, parameter.offset()) != start;
            }
        }
        Set<Fact> facts = EnumSet.noneOf(Fact.class);
        if (!interior && !surfacesOverlap(dispatch)) {
            facts.add(Fact.PLAIN_POINTERS);
        }
        if (hasSmallRange(dispatch)) {
            facts.add(Fact.SMALL_RANGE);
            addSizeFacts(dispatch, mapping, facts);
        }
        return new Specialisation(mapping, localSize, mostLanes, facts, settings);
    }

    private void addSizeFacts(Dispatch dispatch, Mapping mapping, Set<Fact> facts) {
        Size3 local = dispatch.localSize();
        long width = local.x() * dispatch.get(Dispatch.GROUP_COUNT_OFFSET);
        long height = local.y() * dispatch.get(Dispatch.GROUP_COUNT_OFFSET + Long.BYTES);
        double items = items(dispatch);
        if (mapping == Mapping.SPAN && items >= MANY_ITEMS) {
            if (width % Specialisation.MAX_LANES == 0
                    && (Long.bitCount(local.x()) == 1 || local.x() % Specialisation.MAX_LANES == 0)) {
                facts.add(Fact.WHOLE_VECTORS);
            }
            if (height >= Specialisation.MAX_LANES && !seesGroupsInX && !seesGroupsInY) {
                facts.add(Fact.TALL);
            }
        }
        // A profile is to show the code that larger launches run.
        if (items <= FEW_ITEMS && !hasLoops && info.profiling() == null) {
            facts.add(Fact.BRIEF);
        }
        boolean hasTiles = mapping == Mapping.ROWS && local.y() > 1;
        if (items >= LARGE_ITEMS && surfaceBytes(dispatch) >= (hasTiles ? LARGE_BYTES_IN_TILES : LARGE_BYTES)) {
            facts.add(Fact.LARGE_DATA);
        }
    }

    private long surfaceBytes(Dispatch dispatch) {
        long bytes = 0;
        int count = info.surfaceCount();
        for (int bti = 0; bti < count; bti++) {
            bytes += dispatch.get(Dispatch.surfaceOffset(bti) + Dispatch.RANGE_SIZE_OFFSET);
        }
        return bytes;
    }

    private static double items(Dispatch dispatch) {
        double items = (double) dispatch.localSize().volume();
        for (int d = 0; d < 3; d++) {
            items *= (double) dispatch.get(Dispatch.GROUP_COUNT_OFFSET + d * Long.BYTES);
        }
        return items;
    }

    private boolean surfacesOverlap(Dispatch dispatch) {
        int count = info.surfaceCount();
        for (int bti = 1; bti < count; bti++) {
            long start = dispatch.get(Dispatch.surfaceOffset(bti) + Dispatch.RANGE_HOST_OFFSET);
            long end = start + dispatch.get(Dispatch.surfaceOffset(bti) + Dispatch.RANGE_SIZE_OFFSET);
            for (int other = 0; other < bti; other++) {
                long from = dispatch.get(Dispatch.surfaceOffset(other) + Dispatch.RANGE_HOST_OFFSET);
                long to = from + dispatch.get(Dispatch.surfaceOffset(other) + Dispatch.RANGE_SIZE_OFFSET);
                if (Math.max(start, from) < Math.min(end, to)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static int lanesFor(long row) {
        long lanes =
                row < PLAIN_LANES ? Long.highestOneBit(2 * row - 1) : Math.max(PLAIN_LANES, Long.lowestOneBit(row));
        return (int) Math.min(lanes, Specialisation.MAX_LANES);
    }

    // Bounds checks are dropped on the strength of this, so it trusts no field of the batch to agree with another.
    private static boolean hasSmallRange(Dispatch dispatch) {
        MemorySegment payload = dispatch.payload();
        long all = Payload.get(payload, WorkItem.Query.DIMENSIONS, 0);
        for (int d = 0; d < 3; d++) {
            long first = dispatch.get(Dispatch.FIRST_GROUP_OFFSET + d * Long.BYTES);
            long count = dispatch.get(Dispatch.GROUP_COUNT_OFFSET + d * Long.BYTES);
            long offset = Payload.get(payload, WorkItem.Query.GLOBAL_OFFSET, d);
            long enqueued = Payload.get(payload, WorkItem.Query.ENQUEUED_LOCAL_SIZE, d);
            all |= first
                    | count
                    | offset
                    | Payload.get(payload, WorkItem.Query.GLOBAL_SIZE, d)
                    | Payload.get(payload, WorkItem.Query.GROUP_COUNT, d);
            if (all >>> 31 != 0 || offset + (first + count) * enqueued > SMALL_ID) {
                return false;
            }
        }
        return true;
    }

    private void checkLimits(Dispatch dispatch, Size3 local) {
        for (int d = 0; d < 3; d++) {
            long enqueued = Payload.get(dispatch.payload(), WorkItem.Query.ENQUEUED_LOCAL_SIZE, d);
            if (local.get(d) < 1
                    || local.get(d) > enqueued
                    || enqueued > KernelInfo.MAX_GROUP_SIZE
                    || local.volume() > KernelInfo.MAX_GROUP_SIZE) {
                throw new KernelException(
                        "Kernel '" + info.name() + "' cannot run in work-groups of " + local.x() + " x " + local.y()
                                + " x " + local.z() + "; the limit is " + KernelInfo.MAX_GROUP_SIZE + " work-items");
            }
        }
        long localBytes = dispatch.get(Dispatch.LOCAL_BYTES_OFFSET);
        if (localBytes < 0 || localBytes > KernelInfo.MAX_LOCAL_BYTES) {
            throw new KernelException("Kernel '" + info.name() + "' asks for " + localBytes
                    + " bytes of local memory; the limit is " + KernelInfo.MAX_LOCAL_BYTES);
        }
    }
}

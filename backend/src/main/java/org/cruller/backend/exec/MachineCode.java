package org.cruller.backend.exec;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.ref.Reference;
import java.util.Set;
import java.util.function.Consumer;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.abi.Size3;
import org.cruller.backend.cache.EntryFile;
import org.cruller.backend.codegen.FaultSite;
import org.cruller.backend.codegen.KernelWriter;
import org.cruller.backend.codegen.WorkspaceLayout;
import org.cruller.backend.ir.SourceLine;
import org.cruller.backend.vectorize.Mapping;
import org.cruller.backend.vectorize.Specialisation;

/** A kernel's shared object, loaded. It is unloaded once nothing refers to this. */
final class MachineCode implements NativeKernel {
    private final KernelInfo info;
    private final Specialisation facts;
    private final MemorySegment entry;
    private final long fixedBytes;
    private final long bytesPerVector;
    private final long lanes;
    private final boolean isTurned;

    MachineCode(EntryFile library, KernelInfo info, Specialisation facts) throws IOException {
        this.info = info;
        this.facts = facts;
        SymbolLookup symbols = SharedObjects.load(library);
        entry = symbols.findOrThrow(KernelWriter.symbol(info));
        MemorySegment needs = symbols.findOrThrow(KernelWriter.NEEDS_SYMBOL).reinterpret(4 * Long.BYTES);
        fixedBytes = needs.getAtIndex(JAVA_LONG, 0);
        bytesPerVector = needs.getAtIndex(JAVA_LONG, 1);
        lanes = needs.getAtIndex(JAVA_LONG, 2);
        isTurned = needs.getAtIndex(JAVA_LONG, 3) != 0;
    }

    @Override
    public void run(Dispatch dispatch, Workspace workspace, long first, long count, Consumer<Finding> faults) {
        if (count <= 0) {
            return;
        }
        MemorySegment memory = reserve(dispatch, workspace);
        try {
            NativeCall.call(entry, dispatch.address(), memory.address(), first, count, 0);
            if (memory.get(JAVA_LONG, WorkspaceLayout.FAULT_COUNT_OFFSET) != 0) {
                report(memory, dispatch.reportedPlaces(), faults);
            }
        } finally {
            // The code reads the one, and the log points into the other.
            Reference.reachabilityFence(dispatch);
            Reference.reachabilityFence(entry);
        }
    }

    long entryAddress() {
        return entry.address();
    }

    MemorySegment reserve(Dispatch dispatch, Workspace workspace) {
        return workspace.reserve(fixedBytes + (bytesPerVector == 0 ? 0 : bytesPerVector * vectors(dispatch)));
    }

    private long vectors(Dispatch dispatch) {
        Size3 known = facts.loopSize();
        Size3 size = known != null ? known : dispatch.localSize();
        return Math.ceilDiv(size.x(), lanes) * size.y() * size.z();
    }

    private void report(MemorySegment memory, Set<Object> reported, Consumer<Finding> faults) {
        long count = memory.get(JAVA_LONG, WorkspaceLayout.FAULT_COUNT_OFFSET);
        memory.set(JAVA_LONG, WorkspaceLayout.FAULT_COUNT_OFFSET, 0);
        for (long i = 0; i < count; i++) {
            MemorySegment logged = memory.asSlice(WorkspaceLayout.FAULT_LOG_OFFSET + i * WorkspaceLayout.FAULT_LENGTH);
            long text = logged.get(JAVA_LONG, WorkspaceLayout.FAULT_SITE_OFFSET);
            String site =
                    MemorySegment.ofAddress(text).reinterpret(Integer.MAX_VALUE).getString(0);
            FaultSite where = reported.add(site) ? FaultSite.parse(site) : null;
            if (where != null && !where.source().equals(SourceLine.HIDDEN)) {
                Size3 workItem = workItem(logged.asSlice(WorkspaceLayout.FAULT_PLACE_OFFSET));
                long offset = logged.get(JAVA_LONG, WorkspaceLayout.FAULT_ADDRESS_OFFSET);
                faults.accept(new MemoryFault(
                        info.name(), where.source(), workItem, where.isWrite(), where.bytes(), where.object(), offset));
            }
        }
    }

    private Size3 workItem(MemorySegment place) {
        long along = place.getAtIndex(JAVA_LONG, 3);
        Size3 group = facts.localSize();
        Size3 within = facts.mapping() == Mapping.FLAT && group != null
                ? new Size3(along % group.x(), along / group.x() % group.y(), along / group.x() / group.y())
                : isTurned ? new Size3(0, along, 0) : new Size3(along, 0, 0);
        return new Size3(
                place.getAtIndex(JAVA_LONG, 0) + within.x(),
                place.getAtIndex(JAVA_LONG, 1) + within.y(),
                place.getAtIndex(JAVA_LONG, 2) + within.z());
    }
}

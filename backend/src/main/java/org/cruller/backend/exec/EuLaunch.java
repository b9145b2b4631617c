package org.cruller.backend.exec;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.MemorySegment;
import java.lang.ref.Reference;
import java.util.List;
import java.util.function.Consumer;
import org.cruller.backend.gen9.translate.ThreadAbi;
import org.jspecify.annotations.Nullable;

/** Runs the groups of one launch of Gen9 code. Launches of the same machine code are equal. */
final class EuLaunch implements NativeKernel {
    private final EuKernel kernel;
    private final MemorySegment entry;
    private final EuSeats seats;
    private final int liveThreads;
    private final int slots;
    private final List<ImageUnit> images;

    /** @param liveThreads how many of a group's threads are under way at once */
    EuLaunch(EuKernel kernel, MemorySegment entry, EuSeats seats, int liveThreads, int slots, List<ImageUnit> images) {
        this.kernel = kernel;
        this.entry = entry;
        this.seats = seats;
        this.liveThreads = liveThreads;
        this.slots = slots;
        this.images = images;
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // A seat is prepared anew for each launch.
    public void run(Dispatch dispatch, Workspace workspace, long first, long count, Consumer<Finding> findings) {
        if (count <= 0) {
            return;
        }
        EuSeats.Seat seat = seats.of(workspace);
        MemorySegment memory = seat.memory.reserve(ThreadAbi.workspaceBytes(liveThreads));
        int firstSlot = EuSeats.firstSlot(seat, liveThreads, slots);
        if (seat.preparedFor != this) {
            prepare(seat, dispatch, memory, firstSlot);
        }
        synchronized (seats.lock(firstSlot)) {
            try {
                NativeCall.call(entry, dispatch.address(), memory.address(), first, count, 0);
            } finally {
                Reference.reachabilityFence(dispatch);
            }
        }
        if (memory.get(JAVA_LONG, ThreadAbi.FAULT_KIND) != 0) {
            throw new KernelException(describeFault(memory));
        }
    }

    private void prepare(EuSeats.Seat seat, Dispatch dispatch, MemorySegment memory, int firstSlot) {
        memory.set(JAVA_LONG, ThreadAbi.FAULT_KIND, 0);
        memory.set(JAVA_LONG, ThreadAbi.LATEST_RANGE, 0);
        memory.set(JAVA_INT, ThreadAbi.FIRST_SLOT, firstSlot);
        for (int unit = 0; unit < images.size(); unit++) {
            if (unit == seat.ports.size()) {
                seat.ports.add(new ImageUnit.Port());
            }
            images.get(unit).connect(seat.ports.get(unit), dispatch, memory, unit);
        }
        seat.preparedFor = this;
    }

    private String describeFault(MemorySegment memory) {
        long kind = memory.get(JAVA_LONG, ThreadAbi.FAULT_KIND);
        String address = "0x" + Long.toHexString(memory.get(JAVA_LONG, ThreadAbi.FAULT_ADDRESS));
        String what = kind == ThreadAbi.RETURN_FAULT
                ? "a return to " + address + ", which follows no call"
                : "a " + (kind == ThreadAbi.WRITE_FAULT ? "write" : "read") + " at " + address
                        + ", which is in no object that the submission lists";
        return "GPU fault in work-group " + memory.get(JAVA_LONG, ThreadAbi.FAULT_GROUP) + ": " + what + ", at "
                + kernel.describe((int) memory.get(JAVA_LONG, ThreadAbi.FAULT_INSTRUCTION));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof EuLaunch that && entry.address() == that.entry.address();
    }

    @Override
    public int hashCode() {
        return Long.hashCode(entry.address());
    }

    @Override
    public String toString() {
        return kernel.name();
    }
}

package org.cruller.backend.exec;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What each host thread needs to run Gen9 threads. */
final class EuSeats {
    /** Gen9 has no more thread slots than r0 has room for. */
    private static final int MAX_SLOTS = 512;

    /** Belongs to whichever thread has its workspace. */
    static final class Seat {
        final int number;
        final Workspace memory = new Workspace();
        final List<ImageUnit.Port> ports = new ArrayList<>();

        @Nullable
        NativeKernel preparedFor;

        Seat(int number) {
            this.number = number;
        }
    }

    private final Map<Workspace, Seat> seats = new HashMap<>();
    private final Object[] slotLocks = new Object[MAX_SLOTS];

    EuSeats() {
        for (int i = 0; i < MAX_SLOTS; i++) {
            slotLocks[i] = new Object();
        }
    }

    synchronized Seat of(Workspace workspace) {
        return seats.computeIfAbsent(workspace, _ -> new Seat(seats.size()));
    }

    /** The first slot for a seat's threads. There may be more seats than slots, and then they take turns. */
    static int firstSlot(Seat seat, int threads, int slots) {
        return seat.number % Math.max(1, Math.min(slots, MAX_SLOTS) / threads) * threads;
    }

    Object lock(int firstSlot) {
        return slotLocks[firstSlot];
    }
}

package org.cruller.runtime;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.MemorySegment;
import java.util.Set;
import org.cruller.backend.abi.EnqueueLayout;

/** The host's side of the events in a request buffer. It is used only while no kernel runs on that buffer. */
final class DeviceEvents {
    /** Half the slots. The others make up for those that are free but not yet collected. */
    static final int ALWAYS_AVAILABLE = 1 << 15;

    private static final int COLLECTION_INTERVAL = 1 << 12;
    private static final int SLOTS = EnqueueLayout.SLOT_COUNT.value();

    private final MemorySegment buffer;
    /** The commands' events that have ended since the last collection. */
    private int ended;

    DeviceEvents(MemorySegment buffer) {
        this.buffer = buffer;
    }

    void clear() {
        listFree(0, 0);
    }

    int status(int slot) {
        return buffer.get(JAVA_INT, field(slot, EnqueueLayout.STATUS));
    }

    /** Ends a command's event, and gives the address at which a kernel wants its {@link #times}, or 0. */
    long end(int slot, int status, long ownNanos, long totalNanos) {
        ended++;
        buffer.set(JAVA_INT, field(slot, EnqueueLayout.STATUS), status);
        times(slot).setAtIndex(JAVA_LONG, 0, ownNanos);
        times(slot).setAtIndex(JAVA_LONG, 1, totalNanos);
        return status == Event.COMPLETE ? buffer.get(JAVA_LONG, field(slot, EnqueueLayout.CAPTURE_ADDRESS)) : 0;
    }

    MemorySegment times(int slot) {
        return buffer.asSlice(field(slot, EnqueueLayout.TIMES), 2 * Long.BYTES);
    }

    /** If slots run short, frees those of the events that no kernel holds, no command will end, and none awaits. */
    void collect(Set<Integer> awaited) {
        long taken = buffer.get(JAVA_LONG, EnqueueLayout.EVENTS_TAKEN.value());
        int listed = buffer.get(JAVA_INT, EnqueueLayout.FREE_COUNT.value());
        int fresh = buffer.get(JAVA_INT, EnqueueLayout.FIRST_FRESH.value());
        // A collection reads every slot, so even when few are left it waits until much has happened.
        if (listed + SLOTS - fresh - taken >= ALWAYS_AVAILABLE || taken + ended < COLLECTION_INTERVAL) {
            return;
        }
        int used = Math.clamp(fresh + taken - listed, fresh, SLOTS);
        int free = 0;
        for (int slot = 0; slot < used; slot++) {
            if (buffer.get(JAVA_INT, field(slot, EnqueueLayout.REFERENCES)) <= 0
                    && status(slot) != Event.QUEUED
                    && !awaited.contains(slot)) {
                buffer.set(JAVA_INT, EnqueueLayout.FREE_SLOTS.value() + (long) free++ * Integer.BYTES, slot);
            }
        }
        listFree(free, used);
        ended = 0;
    }

    private void listFree(int count, int firstFresh) {
        buffer.set(JAVA_LONG, EnqueueLayout.EVENTS_TAKEN.value(), 0);
        buffer.set(JAVA_INT, EnqueueLayout.FREE_COUNT.value(), count);
        buffer.set(JAVA_INT, EnqueueLayout.FIRST_FRESH.value(), firstFresh);
    }

    private static long field(int slot, EnqueueLayout field) {
        return EnqueueLayout.SLOTS.value() + (long) slot * EnqueueLayout.SLOT_BYTES.value() + field.value();
    }
}

package org.cruller.runtime;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.cruller.runtime.driver.DriverBuffer;

/** Copies and fills for a device whose memory the host cannot reach. They move only the bytes concerned, or none. */
final class DistantMemory {
    private DistantMemory() {}

    static boolean holds(Place place) {
        return place instanceof Place.OnDevice(Memory memory, Box _)
                && !memory.context().device().sharesHostMemory();
    }

    /** One of the places at least is on the device. */
    static void copy(Place from, Place to) {
        boolean isOnePiece = from.box().isContiguous() && to.box().isContiguous();
        if (from instanceof Place.OnDevice source && to instanceof Place.OnHost && !isOnePiece) {
            readRows(source, to);
            return;
        }
        long length =
                isOnePiece ? from.box().region().volume() : from.box().region().x();
        for (long row = 0; row < (isOnePiece ? 1 : from.box().rowCount()); row++) {
            copy(from, from.box().rowStart(row), to, to.box().rowStart(row), length);
        }
    }

    static void fill(Place.OnDevice place, byte[] pattern) {
        Box box = place.box();
        long length = box.isContiguous() ? box.region().volume() : box.region().x();
        for (long row = 0; row < (box.isContiguous() ? 1 : box.rowCount()); row++) {
            place.memory()
                    .storage()
                    .fill(place.memory().offset() + box.rowStart(row), length, MemorySegment.ofArray(pattern));
        }
    }

    private static void copy(Place from, long start, Place to, long targetStart, long length) {
        if (from instanceof Place.OnDevice(Memory source, Box _)) {
            DriverBuffer storage = source.storage();
            if (to instanceof Place.OnDevice(Memory target, Box _)) {
                storage.copy(source.offset() + start, target.storage(), target.offset() + targetStart, length);
            } else {
                storage.read(source.offset() + start, to.bytes().asSlice(targetStart, length));
            }
        } else if (to instanceof Place.OnDevice(Memory target, Box _)) {
            target.storage().write(target.offset() + targetStart, from.bytes().asSlice(start, length));
        }
    }

    /** A read waits for its answer, so one that takes the gaps along beats one for each row. */
    private static void readRows(Place.OnDevice from, Place to) {
        Box box = from.box();
        try (Arena arena = Arena.ofShared()) {
            MemorySegment span = arena.allocate(box.end() - box.start());
            from.memory().storage().read(from.memory().offset() + box.start(), span);
            BulkMemory.copy(span, box.shifted(-box.start()), to.bytes(), to.box());
        }
    }
}

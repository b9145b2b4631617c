package org.cruller.runtime;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.lang.foreign.MemorySegment;
import org.cruller.runtime.driver.Tiling;

/** Copies and fills where an image is tiled, so that a row lies in many short runs. */
final class TiledMemory {
    /** One row of a box, which starts at {@code position} before tiling and at {@code offset} after it. */
    private record Row(MemorySegment bytes, Tiling tiling, long position, long offset) {
        static Row of(Place place, MemorySegment bytes, long row) {
            long position = place.box().rowStart(row);
            return new Row(
                    bytes,
                    place.tiling(),
                    position,
                    place.tiling().offset(position, place.box().rowPitch()));
        }

        long at(long column) {
            return offset + tiling.distance(position, column);
        }

        long runFrom(long column) {
            return tiling.runFrom(position + column);
        }
    }

    private TiledMemory() {}

    static void copy(Place from, Place to) {
        MemorySegment source = from.bytes();
        MemorySegment destination = to.bytes();
        for (long row = 0; row < to.box().rowCount(); row++) {
            copyRow(
                    Row.of(from, source, row),
                    Row.of(to, destination, row),
                    to.box().region().x());
        }
    }

    private static void copyRow(Row from, Row to, long length) {
        for (long done = 0; done < length; ) {
            long run = Math.min(Math.min(from.runFrom(done), to.runFrom(done)), length - done);
            if (run == 2 * Long.BYTES) {
                // The span of a Y tile, for which a call of copy would cost several times as much.
                to.bytes.set(JAVA_LONG_UNALIGNED, to.at(done), from.bytes.get(JAVA_LONG_UNALIGNED, from.at(done)));
                long second = from.bytes.get(JAVA_LONG_UNALIGNED, from.at(done) + Long.BYTES);
                to.bytes.set(JAVA_LONG_UNALIGNED, to.at(done) + Long.BYTES, second);
            } else {
                MemorySegment.copy(from.bytes, from.at(done), to.bytes, to.at(done), run);
            }
            done += run;
        }
    }

    static void fill(Place place, byte[] pattern) {
        MemorySegment row =
                MemorySegment.ofArray(new byte[(int) place.box().region().x()]);
        BulkMemory.fill(row, Box.linear(0, row.byteSize()), pattern);
        // With pitches of 0, every row is this one.
        copy(new Place.OnHost(row, new Box(0, 0, 0, place.box().region())), place);
    }
}

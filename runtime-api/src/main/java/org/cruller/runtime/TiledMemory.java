package org.cruller.runtime;

import java.lang.foreign.MemorySegment;
import org.cruller.runtime.driver.Tiling;

/** Copies and fills where an image is tiled, so that a row lies in many short runs. */
final class TiledMemory {
    private TiledMemory() {}

    static void copy(Place from, Place to) {
        MemorySegment source = from.bytes();
        MemorySegment destination = to.bytes();
        Tiling sourceTiling = from.tiling();
        Tiling targetTiling = to.tiling();
        long rowBytes = to.box().region().x();
        for (long row = 0; row < to.box().rowCount(); row++) {
            long read = from.box().rowStart(row);
            long written = to.box().rowStart(row);
            for (long done = 0; done < rowBytes; ) {
                long run = Math.min(sourceTiling.runFrom(read + done), targetTiling.runFrom(written + done));
                run = Math.min(run, rowBytes - done);
                MemorySegment.copy(
                        source,
                        sourceTiling.offset(read + done, from.box().rowPitch()),
                        destination,
                        targetTiling.offset(written + done, to.box().rowPitch()),
                        run);
                done += run;
            }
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

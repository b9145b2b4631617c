package org.cruller.runtime;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import org.cruller.runtime.driver.Tiling;

/** Copies and fills where an image is tiled, so that a row lies in many short runs. Each row passes through an array. */
final class TiledMemory {
    /** The span of a Y tile, for which a call of copy would cost several times as much as two longs do. */
    private static final int SHORT_SPAN = 2 * Long.BYTES;

    private static final long SHORT_SPAN_STEP = Tiling.Y.distance(0, SHORT_SPAN);
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.nativeOrder());

    private TiledMemory() {}

    static void copy(Place from, Place to) {
        MemorySegment source = from.bytes();
        MemorySegment destination = to.bytes();
        byte[] plain = new byte[(int) to.box().region().x()];
        for (long row = 0; row < to.box().rowCount(); row++) {
            move(from, source, row, plain, true);
            move(to, destination, row, plain, false);
        }
    }

    static void fill(Place place, byte[] pattern) {
        MemorySegment destination = place.bytes();
        byte[] plain = new byte[(int) place.box().region().x()];
        BulkMemory.fill(MemorySegment.ofArray(plain), Box.linear(0, plain.length), pattern);
        for (long row = 0; row < place.box().rowCount(); row++) {
            move(place, destination, row, plain, false);
        }
    }

    private static void move(Place place, MemorySegment bytes, long row, byte[] plain, boolean reads) {
        Tiling tiling = place.tiling();
        long position = place.box().rowStart(row);
        long start = tiling.offset(position, place.box().rowPitch());
        for (int done = 0, run; done < plain.length; done += run) {
            long at = start + tiling.distance(position, done);
            run = (int) Math.min(tiling.runFrom(position + done), plain.length - done);
            if (tiling == Tiling.Y && run == SHORT_SPAN) {
                run = (plain.length - done) & -SHORT_SPAN;
                if (reads) {
                    gather(bytes, at, plain, done, done + run);
                } else {
                    scatter(bytes, at, plain, done, done + run);
                }
            } else if (reads) {
                MemorySegment.copy(bytes, JAVA_BYTE, at, plain, done, run);
            } else {
                MemorySegment.copy(plain, done, bytes, JAVA_BYTE, at, run);
            }
        }
    }

    private static void gather(MemorySegment tiles, long start, byte[] plain, int from, int to) {
        long at = start;
        for (int i = from; i < to; i += SHORT_SPAN, at += SHORT_SPAN_STEP) {
            LONGS.set(plain, i, tiles.get(JAVA_LONG_UNALIGNED, at));
            LONGS.set(plain, i + Long.BYTES, tiles.get(JAVA_LONG_UNALIGNED, at + Long.BYTES));
        }
    }

    private static void scatter(MemorySegment tiles, long start, byte[] plain, int from, int to) {
        long at = start;
        for (int i = from; i < to; i += SHORT_SPAN, at += SHORT_SPAN_STEP) {
            tiles.set(JAVA_LONG_UNALIGNED, at, (long) LONGS.get(plain, i));
            tiles.set(JAVA_LONG_UNALIGNED, at + Long.BYTES, (long) LONGS.get(plain, i + Long.BYTES));
        }
    }
}

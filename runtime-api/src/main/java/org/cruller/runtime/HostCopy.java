package org.cruller.runtime;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.cruller.backend.abi.Filler;

/**
 * The host's side of a buffer while checks are on: its {@code USE_HOST_PTR} memory, or memory of our own for its maps.
 * Only commands move bytes between this and the device, and any other change to it is a write without a map. Offsets
 * count from the start of the outermost buffer.
 */
final class HostCopy implements AutoCloseable {
    static final long NO_STRAY = -1;

    private static final long PAGE_BYTES = 4096;

    private final Arena arena = Arena.ofShared();
    private final boolean isOurs;
    private final MemorySegment bytes;
    private final MemorySegment expected;
    private int openMaps;

    HostCopy(Memory buffer) {
        MemorySegment host = buffer.hostMemory();
        isOurs = host == null;
        bytes = host != null ? host : arena.allocate(buffer.size(), PAGE_BYTES);
        if (isOurs) {
            Filler.fill(bytes);
        }
        expected = arena.allocate(buffer.size()).copyFrom(bytes);
    }

    boolean isOurs() {
        return isOurs;
    }

    MemorySegment bytesOf(Memory memory) {
        return bytes.asSlice(memory.offset(), memory.size());
    }

    /** Gives the first offset in the place that the host has written since its last map ended. */
    synchronized long map(Place.OnDevice place) {
        long stray = findStray(place);
        openMaps++;
        new Transfer.Copy(place, new Place.OnHost(bytesOf(place.memory()), place.box())).run();
        accept(start(place), length(place));
        return stray;
    }

    /** Gives the first offset that the host has written through a map for reading. */
    synchronized long unmap(Place.OnDevice place, MapAccess access) {
        openMaps--;
        long stray = access == MapAccess.READ ? findStray(place) : NO_STRAY;
        if (access != MapAccess.READ) {
            new Transfer.Copy(new Place.OnHost(bytesOf(place.memory()), place.box()), place).run();
        }
        // So that a read through the old pointer cannot pass for right. Overlapping maps may still need the bytes.
        if (isOurs && openMaps == 0) {
            Filler.fill(bytes.asSlice(start(place), length(place)));
        }
        accept(start(place), length(place));
        return stray;
    }

    /** The first offset in the place that the host has written without a map. It is not found again. */
    synchronized long findStray(Place.OnDevice place) {
        long start = start(place);
        long end = start + length(place);
        long found = openMaps > 0 ? NO_STRAY : MemorySegment.mismatch(bytes, start, end, expected, start, end);
        if (found == NO_STRAY) {
            return NO_STRAY;
        }
        accept(start, end - start);
        return start + found;
    }

    /** Whether the device has bytes that the host was never given. */
    synchronized boolean isStale(Memory buffer) {
        return buffer.bytes().mismatch(expected) >= 0;
    }

    /** OpenCL lets a read or a write of the buffer name its own host memory, which brings the two into step. */
    synchronized void acceptTransfer(MemorySegment host) {
        bytes.asOverlappingSlice(host).ifPresent(part -> accept(part.address() - bytes.address(), part.byteSize()));
    }

    @Override
    public synchronized void close() {
        arena.close();
    }

    private void accept(long start, long length) {
        MemorySegment.copy(bytes, start, expected, start, length);
    }

    private static long start(Place.OnDevice place) {
        return place.memory().offset() + place.box().start();
    }

    private static long length(Place.OnDevice place) {
        return place.box().end() - place.box().start();
    }
}

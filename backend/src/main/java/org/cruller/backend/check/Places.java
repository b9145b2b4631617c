package org.cruller.backend.check;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.abi.Payload;
import org.cruller.backend.exec.Dispatch;
import org.cruller.backend.ir.AddressSpace;
import org.cruller.backend.vectorize.Region;

/** Finds where one launch's regions and addresses lie. */
final class Places {
    static final int NO_SURFACE = -1;

    /**
     * A stretch of memory.
     *
     * @param origin the offset, as the kernel gives it, of its first byte
     * @param start a host address or, for local memory, an offset in the group's
     */
    record Span(long origin, long start, long size, boolean isLocal, int bti) {
        static final Span NONE = new Span(0, 0, 0, false, NO_SURFACE);

        boolean holds(long offset, int bytes) {
            return offset - origin >= 0 && offset - origin <= size - bytes;
        }

        boolean overlaps(Span other) {
            return isLocal == other.isLocal && start < other.start + other.size && other.start < start + size;
        }
    }

    private final Dispatch dispatch;
    private final long localBytes;
    private final Span allLocal;
    private final List<Span> surfaces = new ArrayList<>();
    private final NavigableMap<Long, Span> resident = new TreeMap<>();

    Places(Dispatch dispatch, KernelInfo kernel) {
        this.dispatch = dispatch;
        localBytes = dispatch.get(Dispatch.LOCAL_BYTES_OFFSET);
        allLocal = new Span(AddressSpace.LOCAL_WINDOW, 0, localBytes, true, NO_SURFACE);
        for (int bti = 0; bti < kernel.surfaceCount(); bti++) {
            surfaces.add(range(dispatch.address() + Dispatch.surfaceOffset(bti), bti));
        }
        for (long i = 0; i < dispatch.get(Dispatch.RESIDENT_COUNT_OFFSET); i++) {
            Span object = range(dispatch.get(Dispatch.RESIDENT_LIST_OFFSET) + i * Dispatch.RANGE_LENGTH, NO_SURFACE);
            // As for the kernel's own accesses, only the surface counts of an object that has one.
            if (surfaces.stream().noneMatch(object::overlaps)) {
                resident.put(object.origin(), object);
            }
        }
    }

    long localBytes() {
        return localBytes;
    }

    /** {@link Span#NONE} for a region that only an address can settle. */
    Span of(Region region) {
        return switch (region) {
            case Region.Surface surface -> {
                Span whole = surfaces.get(surface.bti());
                yield new Span(0, whole.start(), whole.size(), false, surface.bti());
            }
            case Region.Variable variable -> {
                Span all = of(variable.all());
                long size = Math.min(variable.size(), all.size() - variable.offset());
                yield new Span(0, all.start() + variable.offset(), size, false, NO_SURFACE);
            }
            case Region.LocalVariable variable -> local(variable.offset(), variable.size());
            case Region.LocalArgument argument ->
                local(unsigned(argument.parameter().offset()), unsigned(Payload.localSizeOffset(argument.parameter())));
            case Region.AllLocal _ -> local(0, localBytes);
            default -> Span.NONE;
        };
    }

    /** The only span that may hold the address. None holds one that is private, constant or out of bounds. */
    Span around(long address, int bytes) {
        for (Span span : surfaces) {
            if (span.holds(address, bytes)) {
                return span;
            }
        }
        Map.Entry<Long, Span> below = resident.floorEntry(address);
        return address >= AddressSpace.LOCAL_WINDOW || below == null ? allLocal : below.getValue();
    }

    private Span local(long offset, long size) {
        return new Span(0, offset, Math.min(size, localBytes - offset), true, NO_SURFACE);
    }

    private long unsigned(int payloadOffset) {
        return Integer.toUnsignedLong(dispatch.payload().get(JAVA_INT_UNALIGNED, payloadOffset));
    }

    private static Span range(long range, int bti) {
        return new Span(
                Native.word(range + Dispatch.RANGE_GPU_OFFSET),
                Native.word(range + Dispatch.RANGE_HOST_OFFSET),
                Native.word(range + Dispatch.RANGE_SIZE_OFFSET),
                false,
                bti);
    }
}

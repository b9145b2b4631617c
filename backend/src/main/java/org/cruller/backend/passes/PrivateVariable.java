package org.cruller.backend.passes;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.cruller.backend.analysis.ControlFlow;
import org.cruller.backend.analysis.SsaVariable;
import org.cruller.backend.ir.Type;

/** An allocation, cut into slices such that each access covers whole ones. */
final class PrivateVariable {
    // Each slice may need a phi at each join, so larger variables are better left in memory.
    private static final int MOST_SLICES = 512;

    /** Bytes that become one SSA variable. */
    record Slice(Type type, SsaVariable variable) {}

    private final long size;
    private final TreeSet<Long> cuts = new TreeSet<>();
    private final Map<Long, Type> accessedAs = new HashMap<>();
    private final Map<Long, Slice> slices = new HashMap<>();
    private boolean pinned;

    PrivateVariable(long size) {
        this.size = size;
    }

    /** Notes an access to {@code count} scalars side by side. One out of bounds stays, to be reported. */
    void access(long offset, Type element, int count) {
        pinned |= !element.isAddressable() || offset < 0 || offset > size - (long) count * element.bytes();
        for (int i = 0; i < count && !pinned; i++) {
            long start = offset + (long) i * element.bytes();
            cuts.add(start);
            cuts.add(start + element.bytes());
            // Copies move everything as integers, so any other type is the one that the program means.
            if (!(element instanceof Type.Int)) {
                accessedAs.put(start, element);
            }
        }
        pinned |= cuts.size() > MOST_SLICES + 1;
    }

    /** Keeps the variable in memory. */
    void pin() {
        pinned = true;
    }

    boolean isPinned() {
        return pinned;
    }

    /** The slices that cover these bytes, once all accesses have been noted. */
    List<Slice> slices(ControlFlow flow, long offset, int bytes) {
        List<Slice> covering = new ArrayList<>();
        for (long start = offset;
                start < offset + bytes;
                start += covering.getLast().type().bytes()) {
            Slice slice = slices.get(start);
            if (slice == null) {
                int bits = (int) (requireNonNull(cuts.higher(start)) - start) * Byte.SIZE;
                Type meant = accessedAs.get(start);
                Type type = meant != null && meant.bits() == bits ? meant : new Type.Int(bits);
                slice = new Slice(type, new SsaVariable(flow, type));
                slices.put(start, slice);
            }
            covering.add(slice);
        }
        return covering;
    }
}

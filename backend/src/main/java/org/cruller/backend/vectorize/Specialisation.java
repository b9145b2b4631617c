package org.cruller.backend.vectorize;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Set;
import org.cruller.backend.abi.Size3;
import org.cruller.backend.ir.ImageField;
import org.jspecify.annotations.Nullable;

/**
 * What one piece of a kernel's machine code takes for granted about its launches.
 *
 * @param localSize null if the code suits any
 * @param mostLanes the widest vector worth making
 * @param settings in parameter order, each sampler's bits and each image's {@link ImageField#SETTINGS}
 */
public record Specialisation(
        Mapping mapping, @Nullable Size3 localSize, int mostLanes, Set<Fact> facts, List<Integer> settings) {
    /** Something that holds for each of the launches. */
    public enum Fact {
        /** Every id and size fits an int, with room for a vector's unused lanes. */
        SMALL_RANGE,
        /** Each pointer argument leads to the start of its surface, and no two surfaces overlap. */
        PLAIN_POINTERS,
        /** In the {@link Mapping#SPAN} mapping, a row divides into vectors that begin where groups do. */
        WHOLE_VECTORS,
        /** In that mapping, lanes may as well be neighbours in y. */
        TALL,
        /** The launch goes through more memory than caches hold. */
        LARGE_DATA,
        /** The launch has a few work-items and no loop, so the time to make the code counts for more than its speed. */
        BRIEF
    }

    public static final int MAX_LANES = 64;

    public boolean has(Fact fact) {
        return facts.contains(fact);
    }

    /** The same launches, one work-item at a time: the oracle for the vectorizer. */
    public Specialisation inOneLane() {
        return new Specialisation(Mapping.ROWS, null, 1, Set.of(), settings);
    }

    /** The local size that the code generator's loops count through, or null if that is known only at launch. */
    public @Nullable Size3 loopSize() {
        return mapping == Mapping.FLAT ? new Size3(requireNonNull(localSize).volume(), 1, 1) : localSize;
    }

    // By hand, since a record's own take milliseconds to link on the way to the first launch.
    @Override
    public boolean equals(Object other) {
        return other instanceof Specialisation that
                && mapping == that.mapping
                && packedSize() == that.packedSize()
                && mostLanes == that.mostLanes
                && facts.equals(that.facts)
                && settings.equals(that.settings);
    }

    @Override
    public int hashCode() {
        return Long.hashCode(packedSize()) * 31 + mostLanes + settings.hashCode();
    }

    @Override
    public String toString() {
        return mapping + " " + packedSize() + " " + mostLanes + " " + facts + " " + settings;
    }

    private long packedSize() {
        return localSize == null ? 0 : localSize.x() << 32 | localSize.y() << 16 | localSize.z();
    }
}

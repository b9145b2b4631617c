package org.cruller.backend.vectorize;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.cruller.backend.abi.Size3;
import org.cruller.backend.ir.ImageField;
import org.jspecify.annotations.Nullable;

/**
 * What one piece of a kernel's machine code takes for granted about its launches.
 *
 * @param localSize null if the code suits any
 * @param mostLanes the widest vector worth making
 * @param smallRange whether every id and size fits an int, with room for a vector's unused lanes
 * @param interiorPointers whether a pointer argument may lead past the start of its surface, or into another too
 * @param settings in parameter order, each sampler's bits and each image's {@link #IMAGE_SETTINGS}
 */
public record Specialisation(
        Mapping mapping,
        @Nullable Size3 localSize,
        int mostLanes,
        boolean smallRange,
        boolean interiorPointers,
        List<Integer> settings) {
    public static final List<ImageField> IMAGE_SETTINGS =
            List.of(ImageField.CHANNEL_ORDER, ImageField.CHANNEL_TYPE, ImageField.TILING, ImageField.IS_LARGE);
    public static final int MAX_LANES = 64;

    /** The same launches, one work-item at a time: the oracle for the vectorizer. */
    public Specialisation inOneLane() {
        return new Specialisation(Mapping.ROWS, null, 1, false, true, settings);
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
                && smallRange == that.smallRange
                && interiorPointers == that.interiorPointers
                && settings.equals(that.settings);
    }

    @Override
    public int hashCode() {
        return Long.hashCode(packedSize()) * 31 + mostLanes + settings.hashCode();
    }

    @Override
    public String toString() {
        return mapping + " " + packedSize() + " " + mostLanes + " " + smallRange + " " + interiorPointers + " "
                + settings;
    }

    private long packedSize() {
        return localSize == null ? 0 : localSize.x() << 32 | localSize.y() << 16 | localSize.z();
    }
}

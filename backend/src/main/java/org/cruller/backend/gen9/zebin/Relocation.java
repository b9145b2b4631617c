package org.cruller.backend.gen9.zebin;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.lang.foreign.MemorySegment;

/** A place in a zebin that must hold the GPU address of another. Both are offsets in the file. */
public record Relocation(int place, Part part, long target) {
    /** How much of the address goes there. */
    public enum Part {
        WHOLE,
        LOW_HALF,
        HIGH_HALF;

        static Part of(int type) {
            return switch (type) {
                case 1 -> WHOLE;
                case 2 -> LOW_HALF;
                case 3 -> HIGH_HALF;
                default -> throw new IllegalArgumentException("it has a relocation of type " + type);
            };
        }
    }

    /** Patches the file, which lies at that GPU address. */
    public void apply(MemorySegment file, long address) {
        switch (part) {
            case WHOLE -> file.set(JAVA_LONG_UNALIGNED, place, address + target);
            case LOW_HALF -> file.set(JAVA_INT_UNALIGNED, place, (int) (address + target));
            case HIGH_HALF -> file.set(JAVA_INT_UNALIGNED, place, (int) ((address + target) >>> Integer.SIZE));
        }
    }
}

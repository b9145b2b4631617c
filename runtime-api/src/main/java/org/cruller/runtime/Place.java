package org.cruller.runtime;

import java.lang.foreign.MemorySegment;
import org.cruller.runtime.driver.Tiling;

/** One end of a copy: a box in some memory. */
sealed interface Place {
    MemorySegment bytes();

    Box box();

    /** The box is as if the rows were plain, and this says where its bytes really lie. */
    default Tiling tiling() {
        return Tiling.LINEAR;
    }

    default boolean isTiled() {
        return tiling() != Tiling.LINEAR;
    }

    record OnHost(MemorySegment bytes, Box box) implements Place {}

    record OnDevice(Memory memory, Box box) implements Place {
        @Override
        public MemorySegment bytes() {
            return memory.bytes();
        }

        @Override
        public Tiling tiling() {
            return memory instanceof Image image ? image.tiling() : Tiling.LINEAR;
        }

        /** Whether the places share a byte, as those in sub-buffers of one buffer may. */
        @SuppressWarnings("ReferenceEquality")
        boolean overlaps(OnDevice other) {
            return memory.storage() == other.memory.storage()
                    && box.shifted(memory.offset()).overlaps(other.box.shifted(other.memory.offset()));
        }
    }
}

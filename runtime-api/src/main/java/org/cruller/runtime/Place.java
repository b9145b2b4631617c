package org.cruller.runtime;

import java.lang.foreign.MemorySegment;

/** One end of a copy: a box in some memory. */
sealed interface Place {
    MemorySegment bytes();

    Box box();

    record OnHost(MemorySegment bytes, Box box) implements Place {}

    record OnDevice(Memory memory, Box box) implements Place {
        @Override
        public MemorySegment bytes() {
            return memory.bytes();
        }

        /** Whether the places share a byte, as those in sub-buffers of one buffer may. */
        @SuppressWarnings("ReferenceEquality")
        boolean overlaps(OnDevice other) {
            return memory.storage() == other.memory.storage()
                    && box.shifted(memory.offset()).overlaps(other.box.shifted(other.memory.offset()));
        }
    }
}

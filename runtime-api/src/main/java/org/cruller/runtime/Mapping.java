package org.cruller.runtime;

import java.lang.foreign.MemorySegment;

/** Part of a memory object, seen by the host. */
public final class Mapping {
    private final Memory memory;
    private final MemorySegment bytes;
    private final long rowPitch;
    private final long slicePitch;
    private final Event event;

    Mapping(Memory memory, MemorySegment bytes, long rowPitch, long slicePitch, Event event) {
        this.memory = memory;
        this.bytes = bytes;
        this.rowPitch = rowPitch;
        this.slicePitch = slicePitch;
        this.event = event;
    }

    public Memory memory() {
        return memory;
    }

    /** Valid from when {@link #event} completes until they are unmapped. They close with the memory object. */
    public MemorySegment bytes() {
        return memory.context().device().views().of(memory, bytes);
    }

    /** Where the {@link #bytes} start, for a binding whose host answers for its own pointers. */
    public long address() {
        return bytes.address();
    }

    /** The bytes from one row of an image to the next; 0 for a buffer. */
    public long rowPitch() {
        return rowPitch;
    }

    /** The bytes from one slice of an image to the next; 0 where there are no slices. */
    public long slicePitch() {
        return slicePitch;
    }

    public Event event() {
        return event;
    }
}

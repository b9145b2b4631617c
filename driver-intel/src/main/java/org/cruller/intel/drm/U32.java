package org.cruller.intel.drm;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;

import java.lang.foreign.MemorySegment;

/** A 32-bit member of a kernel structure. In an array of structures, {@code base} is where this one starts. */
public record U32(int offset) {
    public int get(MemorySegment struct) {
        return get(struct, 0);
    }

    public int get(MemorySegment memory, long base) {
        return memory.get(JAVA_INT_UNALIGNED, base + offset);
    }

    public void set(MemorySegment struct, int value) {
        set(struct, 0, value);
    }

    public void set(MemorySegment memory, long base, int value) {
        memory.set(JAVA_INT_UNALIGNED, base + offset, value);
    }
}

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

    /** Reads a copy of the structure, which starts at index {@code at}. */
    public int get(int[] dwords, int at) {
        return dwords[at + offset / Integer.BYTES];
    }

    public void set(int[] dwords, int at, int value) {
        dwords[at + offset / Integer.BYTES] = value;
    }

    public void set(MemorySegment struct, int value) {
        set(struct, 0, value);
    }

    public void set(MemorySegment memory, long base, int value) {
        memory.set(JAVA_INT_UNALIGNED, base + offset, value);
    }
}

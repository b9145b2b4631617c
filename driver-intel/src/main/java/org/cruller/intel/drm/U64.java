package org.cruller.intel.drm;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.lang.foreign.MemorySegment;
import org.cruller.intel.gen9.Qword;

/** A 64-bit member of a kernel structure. In an array of structures, {@code base} is where this one starts. */
public record U64(int offset) {
    public long get(MemorySegment struct) {
        return get(struct, 0);
    }

    public long get(MemorySegment memory, long base) {
        return memory.get(JAVA_LONG_UNALIGNED, base + offset);
    }

    /** Reads a copy of the structure, which starts at index {@code at}. */
    public long get(int[] dwords, int at) {
        return Qword.get(dwords, at + offset / Integer.BYTES);
    }

    public void set(int[] dwords, int at, long value) {
        Qword.set(dwords, at + offset / Integer.BYTES, value);
    }

    public void set(MemorySegment struct, long value) {
        set(struct, 0, value);
    }

    public void set(MemorySegment memory, long base, long value) {
        memory.set(JAVA_LONG_UNALIGNED, base + offset, value);
    }
}

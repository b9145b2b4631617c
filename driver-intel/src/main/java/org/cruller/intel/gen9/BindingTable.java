package org.cruller.intel.gen9;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;

import java.lang.foreign.MemorySegment;
import org.cruller.backend.abi.KernelInfo;

/** One dword for each binding table index: the offset of its {@link SurfaceState} in the surface state heap. */
public final class BindingTable {
    public static final int ENTRY_BYTES = Integer.BYTES;

    private BindingTable() {}

    /** Writes a whole table, for surface states that follow each other from {@code firstSurfaceOffset}. */
    public static void writeConsecutive(MemorySegment heap, long tableOffset, int firstSurfaceOffset) {
        int[] table = new int[KernelInfo.MAX_SURFACES];
        for (int bti = 0; bti < table.length; bti++) {
            table[bti] = firstSurfaceOffset + bti * SurfaceState.BYTES;
        }
        MemorySegment.copy(table, 0, heap, JAVA_INT_UNALIGNED, tableOffset, table.length);
    }

    public static long surfaceOffset(int[] table, int bti) {
        return Integer.toUnsignedLong(table[bti] & -SurfaceState.BYTES);
    }
}

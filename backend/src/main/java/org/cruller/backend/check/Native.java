package org.cruller.backend.check;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_SHORT_UNALIGNED;

import java.lang.foreign.MemorySegment;

/** The process's memory, by address. Kernels' offsets are checked before they become addresses. */
final class Native {
    static final MemorySegment ALL = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

    private Native() {}

    static long word(long address) {
        return ALL.get(JAVA_LONG_UNALIGNED, address);
    }

    static void setWord(long address, long value) {
        ALL.set(JAVA_LONG_UNALIGNED, address, value);
    }

    /** Copies 1, 2, 4 or 8 bytes, and says whether that changed any. */
    static boolean copy(long from, long to, int bytes) {
        long value = read(from, bytes);
        if (value == read(to, bytes)) {
            return false;
        }
        switch (bytes) {
            case Byte.BYTES -> ALL.set(JAVA_BYTE, to, (byte) value);
            case Short.BYTES -> ALL.set(JAVA_SHORT_UNALIGNED, to, (short) value);
            case Integer.BYTES -> ALL.set(JAVA_INT_UNALIGNED, to, (int) value);
            default -> setWord(to, value);
        }
        return true;
    }

    private static long read(long address, int bytes) {
        return switch (bytes) {
            case Byte.BYTES -> ALL.get(JAVA_BYTE, address);
            case Short.BYTES -> ALL.get(JAVA_SHORT_UNALIGNED, address);
            case Integer.BYTES -> ALL.get(JAVA_INT_UNALIGNED, address);
            default -> word(address);
        };
    }
}

package org.cruller.icd;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.lang.foreign.MemorySegment;
import org.cruller.backend.abi.Size3;
import org.cruller.runtime.ErrorCode;
import org.cruller.runtime.OpenClException;
import org.jspecify.annotations.Nullable;

/** The host's memory, by address. As in any C library, the host answers for its pointers being valid. */
final class Host {
    private static final MemorySegment ALL = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

    private Host() {}

    /** An element of an array of pointers or {@code size_t}. */
    static long word(long array, int index) {
        return ALL.get(JAVA_LONG_UNALIGNED, array + (long) index * Long.BYTES);
    }

    static void setWord(long array, int index, long value) {
        ALL.set(JAVA_LONG_UNALIGNED, array + (long) index * Long.BYTES, value);
    }

    /** An element of an array of {@code cl_int} or {@code cl_uint}. */
    static int integer(long array, int index) {
        return ALL.get(JAVA_INT_UNALIGNED, array + (long) index * Integer.BYTES);
    }

    static void setInteger(long array, int index, int value) {
        ALL.set(JAVA_INT_UNALIGNED, array + (long) index * Integer.BYTES, value);
    }

    /** Stores a result that the host may have declined with a null pointer. */
    static void offerWord(long address, long value) {
        if (address != 0) {
            setWord(address, 0, value);
        }
    }

    /** As {@link #offerWord}, for 32 bits. */
    static void offerInteger(long address, int value) {
        if (address != 0) {
            setInteger(address, 0, value);
        }
    }

    static MemorySegment bytes(long address, long size) {
        if ((address | size | (address + size)) < 0) {
            throw new OpenClException(
                    ErrorCode.INVALID_VALUE,
                    Long.toUnsignedString(size) + " bytes at 0x" + Long.toHexString(address) + " cannot exist");
        }
        return ALL.asSlice(address, size);
    }

    /** All that follows an address, for calls whose other arguments decide how much is used. */
    static MemorySegment from(long address) {
        return bytes(address, Long.MAX_VALUE - address);
    }

    static @Nullable MemorySegment fromUnlessNull(long address) {
        return address == 0 ? null : from(address);
    }

    static void copyTo(long address, byte[] bytes) {
        MemorySegment.copy(bytes, 0, ALL, JAVA_BYTE, address, bytes.length);
    }

    /** The bytes of a C string, without its terminator. */
    static MemorySegment textBytes(long address) {
        long end = address;
        while (ALL.get(JAVA_BYTE, end) != 0) {
            end++;
        }
        return bytes(address, end - address);
    }

    static String text(long address) {
        return ALL.getString(address);
    }

    /** The first {@code count} of an array of {@code size_t}, and {@code rest} in the other dimensions. */
    static Size3 sizes(long array, int count, long rest) {
        return new Size3(word(array, 0), count > 1 ? word(array, 1) : rest, count > 2 ? word(array, 2) : rest);
    }
}

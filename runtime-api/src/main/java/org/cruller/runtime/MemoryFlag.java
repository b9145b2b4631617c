package org.cruller.runtime;

import java.util.Collections;
import java.util.EnumSet;
import java.util.Set;

/** OpenCL's {@code cl_mem_flags}. */
public enum MemoryFlag {
    READ_WRITE(0),
    WRITE_ONLY(1),
    READ_ONLY(2),
    /** The device works in the host's own memory, which must be native and outlive the object. */
    USE_HOST_PTR(3),
    ALLOC_HOST_PTR(4),
    COPY_HOST_PTR(5),
    HOST_WRITE_ONLY(7),
    HOST_READ_ONLY(8),
    HOST_NO_ACCESS(9);

    private final long bit;

    MemoryFlag(int position) {
        this.bit = 1L << position;
    }

    public long bit() {
        return bit;
    }

    /** Decodes the C API's bits, and throws {@code INVALID_VALUE} for one that is unknown. */
    public static Set<MemoryFlag> fromBits(long bits) {
        Set<MemoryFlag> flags = EnumSet.noneOf(MemoryFlag.class);
        long unknown = bits;
        for (MemoryFlag flag : values()) {
            if (flag.isIn(bits)) {
                flags.add(flag);
                unknown &= ~flag.bit;
            }
        }
        if (unknown != 0) {
            throw new OpenClException(ErrorCode.INVALID_VALUE, "Unknown memory flags 0x" + Long.toHexString(unknown));
        }
        return flags;
    }

    public static long toBits(Set<MemoryFlag> flags) {
        long bits = 0;
        for (MemoryFlag flag : flags) {
            bits |= flag.bit;
        }
        return bits;
    }

    static Set<MemoryFlag> setOf(MemoryFlag... flags) {
        Set<MemoryFlag> set = EnumSet.noneOf(MemoryFlag.class);
        Collections.addAll(set, flags);
        return set;
    }

    boolean isIn(long bits) {
        return (bits & bit) != 0;
    }
}

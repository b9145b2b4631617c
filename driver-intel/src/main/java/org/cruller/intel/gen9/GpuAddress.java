package org.cruller.intel.gen9;

/** The 48-bit addresses of a context's address space. */
public final class GpuAddress {
    public static final long LIMIT = 1L << 48;

    /** The limit for objects that do not use the full range. */
    public static final long LOW_LIMIT = 1L << 32;

    private GpuAddress() {}

    /** Drops the sign extension. */
    public static long of(long canonical) {
        return canonical & (LIMIT - 1);
    }

    /** The sign-extended form, which the kernel insists on. */
    public static long canonical(long address) {
        return address << 16 >> 16;
    }

    /** Rounds up to a power of two. */
    public static long alignUp(long value, long alignment) {
        return (value + alignment - 1) & -alignment;
    }

    public static String hex(long address) {
        return "0x" + Long.toHexString(address);
    }
}

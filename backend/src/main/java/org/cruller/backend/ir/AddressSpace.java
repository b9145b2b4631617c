package org.cruller.backend.ir;

/** Where a pointer points. */
public enum AddressSpace {
    PRIVATE,
    GLOBAL,
    CONSTANT,
    LOCAL,
    GENERIC;

    /** The first address of a work-group's local memory. The windows lie above every 48-bit GPU address. */
    public static final long LOCAL_WINDOW = 1L << 56;

    /** The first address of private memory. */
    public static final long PRIVATE_WINDOW = 2L << 56;

    /** The first address of the constants that a kernel carries with it. */
    public static final long CONSTANT_WINDOW = 3L << 56;
}

package org.cruller.runtime;

/** What the host will do with mapped memory. */
public enum MapAccess {
    READ,
    WRITE,
    READ_WRITE;

    private static final long READ_BIT = 1;
    private static final long WRITE_BIT = 2;
    private static final long INVALIDATE_BIT = 4;

    /** Decodes {@code cl_map_flags}. Programs that pass none expect both kinds of access. */
    public static MapAccess fromBits(long bits) {
        if (bits == READ_BIT) {
            return READ;
        }
        if (bits == WRITE_BIT || bits == INVALIDATE_BIT) {
            return WRITE;
        }
        if (bits == 0 || bits == (READ_BIT | WRITE_BIT)) {
            return READ_WRITE;
        }
        throw new OpenClException(ErrorCode.INVALID_VALUE, "Invalid map flags 0x" + Long.toHexString(bits));
    }
}

package org.cruller.backend.profiling;

/** The bits of the {@code type} operand of {@code CALC_TIMESTAMP} and {@code STORE_PROFILING}. */
public final class ProbeType {
    /** The thread's log gets a timestamp. */
    public static final int LOGS = 1;

    /** The point counts its visits, for itself and for the points that follow it in its block. */
    public static final int COUNTS = 1 << 1;

    /** The point stands before an innermost loop, and its time is the whole loop's. */
    public static final int SPANS_LOOP = 1 << 2;

    /** The point lies in such a loop. */
    public static final int IN_LOOP = 1 << 3;

    private ProbeType() {}

    public static boolean has(int type, int bit) {
        return (type & bit) != 0;
    }
}

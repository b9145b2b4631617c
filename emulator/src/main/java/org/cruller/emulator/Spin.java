package org.cruller.emulator;

/** Waits on the core for a short while: waking a sleeping thread takes longer than many launches do. */
final class Spin {
    static final long START = Long.MIN_VALUE;
    static final long OVER = Long.MAX_VALUE;

    private static final long TOTAL_NANOS = 150_000;

    /** After this the thread yields, in case the one that it waits for has no core. */
    private static final long GREEDY_NANOS = 10_000;

    private Spin() {}

    /** Pauses once. Takes {@link #START} or its last result, which is {@link #OVER} when it is time to sleep. */
    @SuppressWarnings("ThreadPriorityCheck")
    static long once(long since) {
        long now = System.nanoTime();
        if (since == START) {
            return now;
        }
        if (now - since < GREEDY_NANOS) {
            Thread.onSpinWait();
        } else {
            Thread.yield();
        }
        return now - since < TOTAL_NANOS ? since : OVER;
    }
}

package org.cruller.backend.gen9.isa;

/** The 128 bits of an instruction. No field lies in both halves. */
record Encoding(long low, long high) {
    static final Encoding ZERO = new Encoding(0, 0);

    /** Bits {@code top} down to {@code bottom}, 32 at most. */
    int get(int top, int bottom) {
        return (int) ((bottom < Long.SIZE ? low : high) >>> bottom & mask(top, bottom));
    }

    boolean bit(int index) {
        return get(index, index) != 0;
    }

    /** With the low bits of the value added to a field. */
    Encoding with(int top, int bottom, long value) {
        long placed = (value & mask(top, bottom)) << bottom;
        return bottom < Long.SIZE ? new Encoding(low | placed, high) : new Encoding(low, high | placed);
    }

    private static long mask(int top, int bottom) {
        return (1L << (top - bottom + 1)) - 1;
    }
}

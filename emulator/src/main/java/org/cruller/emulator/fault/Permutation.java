package org.cruller.emulator.fault;

import java.util.SplittableRandom;

/**
 * A random order of the numbers below a size, which takes no memory. Each step permutes the numbers below a power of
 * two, and a result that is too large goes through again.
 */
final class Permutation {
    private static final int ROUNDS = 4;

    private final long size;
    private final int bits;
    private final long[] keys;

    /** {@code draw} picks one of the seed's many orders. */
    Permutation(long size, long seed, long draw) {
        this.size = size;
        // Multiplying mixes few bits badly.
        bits = Math.max(6, Long.SIZE - Long.numberOfLeadingZeros(size - 1));
        keys = new SplittableRandom(new SplittableRandom(seed).nextLong() + draw)
                .longs(2 * ROUNDS)
                .toArray();
    }

    long apply(long index) {
        long value = index;
        do {
            for (int round = 0; round < ROUNDS; round++) {
                value = (value * (keys[2 * round] | 1) + keys[2 * round + 1]) & ((1L << bits) - 1);
                value ^= value >>> (bits / 2);
            }
        } while (value >= size);
        return value;
    }
}

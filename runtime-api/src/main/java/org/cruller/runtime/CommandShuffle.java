package org.cruller.runtime;

import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * Reorders the commands of out-of-order queues, to show up a missing dependency. They gather until something waits or
 * the program pauses, so the same seed gives the same order from run to run.
 */
final class CommandShuffle {
    /** Each round goes through all that has gathered, so a long chain of dependent commands is shuffled only so far. */
    static final int MAX_ROUNDS = 64;

    private static final long PAUSE_NANOS = 50_000_000;

    private final Random random;
    private volatile long lastArrival = System.nanoTime();

    CommandShuffle(long seed) {
        random = new Random(seed);
    }

    void commandArrived() {
        lastArrival = System.nanoTime();
    }

    boolean isGathering() {
        return System.nanoTime() - lastArrival < PAUSE_NANOS;
    }

    void reorder(List<Command> ready) {
        Collections.shuffle(ready, random);
    }
}

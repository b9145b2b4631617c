package org.cruller.emulator.fault;

import java.util.SplittableRandom;

/** Which of a series of calls or batches a fault strikes. They count from 1, from when the fault is added. */
public sealed interface When {
    static When always() {
        return new From(1);
    }

    boolean strikes(long number);

    /** That one alone. */
    record Nth(long n) implements When {
        public Nth {
            checkPositive(n);
        }

        @Override
        public boolean strikes(long number) {
            return number == n;
        }
    }

    /** That one and all later ones. */
    record From(long n) implements When {
        public From {
            checkPositive(n);
        }

        @Override
        public boolean strikes(long number) {
            return number >= n;
        }
    }

    /** The nth, the 2nth, and so on. */
    record Every(long n) implements When {
        public Every {
            checkPositive(n);
        }

        @Override
        public boolean strikes(long number) {
            return number % n == 0;
        }
    }

    /** A random share, from 0 to 1. The same seed strikes the same numbers. */
    record Share(double share, long seed) implements When {
        public Share {
            if (!(share >= 0 && share <= 1)) {
                throw new IllegalArgumentException("a share is from 0% to 100%");
            }
        }

        @Override
        public boolean strikes(long number) {
            return new SplittableRandom(new SplittableRandom(seed).nextLong() + number).nextDouble() < share;
        }
    }

    /** Whether it ends by striking every one. */
    default boolean isRelentless() {
        return switch (this) {
            case Nth _ -> false;
            case From _ -> true;
            case Every every -> every.n == 1;
            case Share share -> share.share == 1;
        };
    }

    private static void checkPositive(long n) {
        if (n < 1) {
            throw new IllegalArgumentException("calls and batches count from 1");
        }
    }
}

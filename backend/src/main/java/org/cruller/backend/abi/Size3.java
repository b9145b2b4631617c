package org.cruller.backend.abi;

/** A size or a position in three dimensions. */
public record Size3(long x, long y, long z) {
    public static final Size3 ZERO = new Size3(0, 0, 0);
    public static final Size3 ONE = new Size3(1, 1, 1);

    public long get(int dimension) {
        return dimension == 0 ? x : dimension == 1 ? y : z;
    }

    public long volume() {
        return x * y * z;
    }
}

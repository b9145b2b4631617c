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

    // By hand, since a record's own take milliseconds to link on the way to the first launch.
    @Override
    public boolean equals(Object other) {
        return other instanceof Size3 that && x == that.x && y == that.y && z == that.z;
    }

    @Override
    public int hashCode() {
        return Long.hashCode((x * 31 + y) * 31 + z);
    }
}

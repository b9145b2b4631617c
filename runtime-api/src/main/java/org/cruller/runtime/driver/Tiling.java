package org.cruller.runtime.driver;

/**
 * How the rows of an image lie in memory. Tiles take 4 KB each and follow each other row by row. A tile is a series of
 * columns, and a column holds one span of bytes from each of the tile's rows.
 */
public enum Tiling {
    LINEAR(1, 1, 1),
    X(512, 8, 512),
    Y(128, 32, 16);

    private final int rowBytes;
    private final int rows;
    private final int spanBytes;

    Tiling(int rowBytes, int rows, int spanBytes) {
        this.rowBytes = rowBytes;
        this.rows = rows;
        this.spanBytes = spanBytes;
    }

    /** The width of a tile, which divides the row pitch. */
    public int rowBytes() {
        return rowBytes;
    }

    /** The height of a tile. */
    public int rows() {
        return rows;
    }

    /** Where the byte lies that a linear image of this pitch has at {@code position}. */
    public long offset(long position, long rowPitch) {
        if (this == LINEAR) {
            return position;
        }
        long row = position / rowPitch;
        return (row & -rows) * rowPitch + (row & (rows - 1)) * spanBytes + along(position - row * rowPitch);
    }

    /** How far the byte that follows {@code position} by {@code bytes} in its row lies from it. */
    public long distance(long position, long bytes) {
        return along(position + bytes) - along(position);
    }

    /** How many bytes of a row lie side by side from {@code position} on, at most. */
    public long runFrom(long position) {
        return this == LINEAR ? Long.MAX_VALUE : spanBytes - (position & (spanBytes - 1));
    }

    private long along(long column) {
        return (column & -spanBytes) * rows + (column & (spanBytes - 1));
    }
}

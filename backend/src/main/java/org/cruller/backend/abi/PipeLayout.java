package org.cruller.backend.abi;

/**
 * Where the parts of a pipe lie. The packets form a ring whose length is a power of two, and each counter has a cache
 * line of its own. Kernels get these constants when {@code pipe.cl} is linked.
 */
public enum PipeLayout {
    /** u32: how many packets may wait at once. */
    MAX_PACKETS(0),
    /** u32: one less than the ring's length. */
    INDEX_MASK(4),
    /** u64: the packets ever reserved for writing. */
    WRITTEN(64),
    /** u64: the packets ever reserved for reading. */
    READ(128),
    PACKETS(256);

    private final int value;

    PipeLayout(int value) {
        this.value = value;
    }

    public int value() {
        return value;
    }
}

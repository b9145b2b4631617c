package org.cruller.runtime.driver;

import java.lang.foreign.MemorySegment;

/** A buffer object: memory that the device can reach. */
public interface DriverBuffer extends AutoCloseable {
    /** The size that was asked for. */
    long size();

    /** Where kernels see the first byte. */
    long gpuAddress();

    /** Fixes {@link #gpuAddress}. Call it before the buffer is first bound. */
    void setSoftpinOffset(long gpuAddress);

    /** Says whether the buffer may lie above 4 GiB in the device's address space. */
    void setUseFullRange(boolean enabled);

    /** Keeps the buffer out of the driver's cache of freed buffers. */
    void disableReuse();

    void setTiling(Tiling tiling, int rowPitch);

    /**
     * The buffer's bytes, valid until {@link #close}. Does not wait for the device. Without {@link
     * Driver#sharesHostMemory} they are a copy, which is in step from this call until the buffer is next used otherwise.
     */
    MemorySegment map();

    /** Copies from {@code offset} until {@code destination} is full. Does not wait for the device. */
    void read(long offset, MemorySegment destination);

    /** Copies all of {@code source} to {@code offset}. Does not wait for the device. */
    void write(long offset, MemorySegment source);

    /** Copies within the device. Does not wait for it. */
    default void copy(long offset, DriverBuffer target, long targetOffset, long size) {
        target.write(targetOffset, map().asSlice(offset, size));
    }

    /** Repeats a pattern whose size is a power of two. Does not wait for the device. */
    default void fill(long offset, long size, MemorySegment pattern) {
        Patterns.fill(map().asSlice(offset, size), pattern);
    }

    /** Waits until no flushed launch uses the buffer. */
    void waitRendering();

    /** Gives the buffer up. Its memory lasts until the launches that have bound it are closed. */
    @Override
    void close();
}

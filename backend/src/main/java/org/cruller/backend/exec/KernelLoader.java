package org.cruller.backend.exec;

import java.lang.foreign.MemorySegment;

/** Opens kernel images. Thread-safe. */
public interface KernelLoader {
    /**
     * Opens the image at the start of {@code heap}, which may go on past its end. An image seen before is recognised by
     * its header, cheaply enough to do at every launch.
     *
     * @throws KernelException if the bytes are no kernel image or a damaged one
     */
    LoadedKernel load(MemorySegment heap);

    /** Whether the heap starts with Gen9 code for {@link #loadGen9}, rather than with an image. */
    default boolean isGen9(MemorySegment heap) {
        return false;
    }

    /**
     * As {@link #load}, for Gen9 code.
     *
     * @throws KernelException if it cannot be decoded, or this loader runs only kernel images
     */
    default EuKernel loadGen9(MemorySegment heap) {
        throw new KernelException("This loader runs only kernel images");
    }

    /** Opens the only kernel of a program that the device itself needs. */
    default LoadedKernel build(String source) {
        throw new KernelException("This loader has no compiler");
    }
}

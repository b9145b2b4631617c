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
}

package org.cruller.intel.dump;

import java.util.List;

/**
 * All that decoding a batch takes, apart from memory. Addresses are the GPU's.
 *
 * @param start where the first command lies
 * @param heaps what earlier batches left in the context
 * @param objects those that the submission lists
 */
public record BatchSetting(long start, Heaps heaps, List<Listed> objects) {
    /** The base addresses, and where the interface descriptors lie in the dynamic state heap. */
    public record Heaps(long surface, long dynamic, long indirect, long instruction, long descriptorsOffset) {}

    /** A buffer object, in whole pages. */
    public record Listed(long address, long size) {}
}

package org.cruller.emulator;

import static org.cruller.intel.drm.Drm.PAGE_BYTES;

import org.cruller.intel.gen9.GpuAddress;
import org.cruller.intel.gen9.HeapFields;

/** A range of GPU addresses that state is found in by offset. */
final class Heap {
    private final String name;
    private long base;
    private long size;

    Heap(String name) {
        this.name = name;
    }

    void set(long base, long size) {
        this.base = base;
        this.size = size;
    }

    void update(HeapFields fields, int[] dwords, int at) {
        if (fields.modifiesBase().get(dwords, at) != 0) {
            base = fields.base().get(dwords, at);
        }
        if (fields.modifiesSize().get(dwords, at) != 0) {
            size = fields.pages().getUnsigned(dwords, at) * PAGE_BYTES;
        }
    }

    /** The GPU address of some bytes of the heap. {@code what} names them, for the error. */
    long address(long offset, long bytes, String what) {
        if (bytes > size - offset) {
            throw new BatchException(
                    what + " at offset " + offset + " is outside the " + size + " bytes of the " + name + " heap");
        }
        return GpuAddress.of(base + offset);
    }

    long base() {
        return base;
    }

    long bytesFrom(long offset) {
        return size - offset;
    }
}

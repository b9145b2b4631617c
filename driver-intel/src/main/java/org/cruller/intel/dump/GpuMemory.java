package org.cruller.intel.dump;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static org.cruller.intel.dump.SavedBatch.PAGE_BYTES;
import static org.cruller.intel.gen9.GpuAddress.hex;

import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** Reads a batch's objects by GPU address. What cannot be read gives an {@link IllegalArgumentException}. */
record GpuMemory(BatchSetting setting, Pages pages) {
    interface Pages {
        byte @Nullable [] at(long address);
    }

    MemorySegment bytes(long address, int length) {
        if (length > setting.bytesFrom(address)) {
            throw new IllegalArgumentException(
                    length + " bytes at " + hex(address) + " are in no object that the submission lists");
        }
        byte[] bytes = new byte[length];
        for (int done = 0; done < length; ) {
            int offset = (int) ((address + done) & (PAGE_BYTES - 1));
            byte[] page = pages.at(address + done - offset);
            if (page == null) {
                throw new IllegalArgumentException("the page at " + hex(address + done - offset) + " was not saved");
            }
            int count = Math.min(length - done, PAGE_BYTES - offset);
            System.arraycopy(page, offset, bytes, done, count);
            done += count;
        }
        return MemorySegment.ofArray(bytes);
    }

    /** Stops early at the end of the object. */
    MemorySegment bytesUpTo(long address, int most) {
        return bytes(address, Math.clamp(setting.bytesFrom(address), 1, most));
    }

    int[] dwords(long address, int count) {
        return bytes(address, count * Integer.BYTES).toArray(JAVA_INT_UNALIGNED);
    }
}

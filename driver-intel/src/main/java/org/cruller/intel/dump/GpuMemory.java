package org.cruller.intel.dump;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static org.cruller.intel.dump.SavedBatch.PAGE_BYTES;
import static org.cruller.intel.gen9.GpuAddress.hex;

import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads a batch's objects by GPU address. What cannot be read gives an {@link IllegalArgumentException}. */
final class GpuMemory {
    interface Pages {
        byte @Nullable [] at(long address);
    }

    /** A small file can name the same state over and over, and each read ends up as text. */
    private static final int MAX_READ_BYTES = 64 << 20;

    /** What a read counts as beyond its bytes, for the entry that is made of it. */
    private static final int BYTES_PER_READ = 256;

    private final NavigableMap<Long, Long> objectSizes = new TreeMap<>();
    private final Pages pages;
    private long readBytes;

    GpuMemory(BatchSetting setting, Pages pages) {
        setting.objects().forEach(object -> objectSizes.put(object.address(), object.size()));
        this.pages = pages;
    }

    /** The bytes from an address to the end of its object, or 0 if it lies in none. */
    long bytesFrom(long address) {
        Map.Entry<Long, Long> object = objectSizes.floorEntry(address);
        return object == null ? 0 : Math.max(0, object.getValue() - (address - object.getKey()));
    }

    MemorySegment bytes(long address, int length) {
        if (length > bytesFrom(address)) {
            throw new IllegalArgumentException(
                    length + " bytes at " + hex(address) + " are in no object that the submission lists");
        }
        readBytes += (long) length + BYTES_PER_READ;
        if (readBytes > MAX_READ_BYTES) {
            throw new IllegalArgumentException(
                    "the batch names more than " + (MAX_READ_BYTES >> 20) + " MiB of commands and state");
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
        return bytes(address, Math.clamp(bytesFrom(address), 1, most));
    }

    int[] dwords(long address, int count) {
        return bytes(address, count * Integer.BYTES).toArray(JAVA_INT_UNALIGNED);
    }
}

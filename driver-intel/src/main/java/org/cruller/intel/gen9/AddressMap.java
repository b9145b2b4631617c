package org.cruller.intel.gen9;

import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The ranges of an address space that are taken, and by what. Not thread-safe. */
public final class AddressMap<T> {
    public static final long NO_ROOM = -1;

    private final TreeMap<Long, Range<T>> ranges = new TreeMap<>();
    private long cursor;

    /** Takes a range that is free. */
    public void put(long address, long size, T owner) {
        ranges.put(address, new Range<>(address + size, owner));
    }

    public void remove(long address) {
        ranges.remove(address);
    }

    /** One of the owners of any part of the range. */
    public @Nullable T ownerIn(long address, long size) {
        Range<T> range = lastIn(address, size);
        return range == null ? null : range.owner();
    }

    /**
     * A free range between {@code low} and {@code high}, or {@link #NO_ROOM}. The search goes on from the last answer,
     * so it is quick however many holes there are, and a stale pointer seldom hits a new object.
     */
    public long findFree(long size, long alignment, long low, long high) {
        long address = search(Math.max(low, cursor), size, alignment, high);
        if (address == NO_ROOM) {
            address = search(low, size, alignment, high);
        }
        cursor = address + size;
        return address;
    }

    private long search(long from, long size, long alignment, long high) {
        long address = GpuAddress.alignUp(from, alignment);
        while (address <= high - size) {
            Range<T> taken = lastIn(address, size);
            if (taken == null) {
                return address;
            }
            address = GpuAddress.alignUp(taken.end(), alignment);
        }
        return NO_ROOM;
    }

    private @Nullable Range<T> lastIn(long address, long size) {
        Map.Entry<Long, Range<T>> last = ranges.lowerEntry(address + size);
        return last != null && last.getValue().end() > address ? last.getValue() : null;
    }

    private record Range<T>(long end, T owner) {}
}

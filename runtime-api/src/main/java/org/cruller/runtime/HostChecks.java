package org.cruller.runtime;

import java.lang.foreign.MemorySegment;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.cruller.backend.abi.BufferRules;
import org.cruller.backend.exec.Finding;
import org.jspecify.annotations.Nullable;

/** The runtime's part in a device's checks: it keeps the host's side of buffers apart, and knows what is mapped. */
final class HostChecks {
    private record OpenMap(Place.OnDevice place, MapAccess access) {
        boolean overlaps(Memory other) {
            long start = place.memory().offset() + place.box().start();
            long end = place.memory().offset() + place.box().end();
            return place.memory().outermost() == other.outermost()
                    && start < other.offset() + other.size()
                    && other.offset() < end;
        }
    }

    private final Device device;
    // By outermost buffer.
    private final Map<Memory, HostCopy> copies = new ConcurrentHashMap<>();
    private final Set<Memory> reported = ConcurrentHashMap.newKeySet();
    // Buffers on the host's memory that a kernel has used since the host last fetched anything, and that kernel.
    private final Map<Memory, String> unfetched = new ConcurrentHashMap<>();
    // From the enqueue of a map until that of its unmap.
    private final IdentityHashMap<MappedRange, OpenMap> openMaps = new IdentityHashMap<>();

    HostChecks(Device device) {
        this.device = device;
    }

    /** Begins to watch a new buffer's host memory. */
    void watch(Buffer buffer) {
        copies.put(buffer, new HostCopy(buffer));
    }

    MappedRange map(Place.OnDevice place, MapAccess access) {
        if (isShared(place.memory())) {
            return MappedRange.of(place, access);
        }
        MappedRange range =
                place.memory().outermost() instanceof Buffer ? mapCopy(place, access) : MappedRange.of(place, access);
        synchronized (openMaps) {
            openMaps.put(range, new OpenMap(place, access));
        }
        return range;
    }

    void unmap(MappedRange range) {
        synchronized (openMaps) {
            openMaps.remove(range);
        }
    }

    /** What a kernel that is enqueued now may not do with the memory. */
    Set<BufferRules.Rule> rulesFor(@Nullable Memory memory) {
        Set<BufferRules.Rule> rules = EnumSet.noneOf(BufferRules.Rule.class);
        if (memory == null) {
            return rules;
        }
        if (MemoryFlag.READ_ONLY.isIn(memory.flagBits())) {
            rules.add(BufferRules.Rule.READ_ONLY);
        } else if (MemoryFlag.WRITE_ONLY.isIn(memory.flagBits())) {
            rules.add(BufferRules.Rule.WRITE_ONLY);
        }
        synchronized (openMaps) {
            for (OpenMap map : openMaps.values()) {
                if (map.overlaps(memory)) {
                    boolean reads = map.access() == MapAccess.READ;
                    rules.add(reads ? BufferRules.Rule.MAPPED_TO_READ : BufferRules.Rule.MAPPED_TO_WRITE);
                }
            }
        }
        return rules;
    }

    void beforeLaunch(EnqueueData.Launch launch) {
        for (Resource used : launch.uses()) {
            HostCopy copy = copyOf(used);
            if (copy != null && used instanceof Memory memory) {
                reportStray(memory, copy.findStray(whole(memory)), launch.kernelName(), "without a map");
                if (!copy.isOurs()) {
                    unfetched.put(memory.outermost(), launch.kernelName());
                }
            }
        }
    }

    void afterTransfer(Transfer transfer) {
        MemorySegment host =
                switch (transfer) {
                    case Transfer.Read read -> read.host();
                    case Transfer.Write write -> write.host();
                    case Transfer.Copy(Place.OnHost from, Place _) -> from.bytes();
                    case Transfer.Copy(Place _, Place.OnHost to) -> to.bytes();
                    default -> MemorySegment.NULL;
                };
        if (!(transfer instanceof Transfer.Write || transfer instanceof Transfer.Fill)) {
            unfetched.clear();
        }
        for (Resource used : transfer.uses()) {
            HostCopy copy = copyOf(used);
            if (copy != null) {
                copy.acceptTransfer(host);
            }
        }
    }

    private @Nullable HostCopy copyOf(Resource used) {
        return used instanceof Memory memory ? copies.get(memory.outermost()) : null;
    }

    void freed(Memory memory) {
        try (HostCopy copy = copies.remove(memory)) {
            // The host may already have put its own memory to another use.
            if (copy != null && copy.isOurs()) {
                reportStray(memory, copy.findStray(whole(memory)), "", "without a map");
            }
            String kernel = unfetched.remove(memory);
            if (copy != null && kernel != null && copy.isStale(memory)) {
                String text = "kernel " + kernel + " left results in " + describe(memory)
                        + " that was released with no map or read after it, so the host's memory never got them";
                device.report(Finding.onHost(Finding.Kind.UNMAPPED_ACCESS, kernel, text));
            }
        }
        reported.remove(memory);
        synchronized (openMaps) {
            openMaps.values().removeIf(map -> map.place().memory() == memory);
        }
    }

    void close() {
        copies.values().forEach(HostCopy::close);
        copies.clear();
    }

    private MappedRange mapCopy(Place.OnDevice place, MapAccess access) {
        Memory memory = place.memory();
        HostCopy copy = copies.computeIfAbsent(memory.outermost(), HostCopy::new);
        Runnable onMap = () -> reportStray(memory, copy.map(place), "", "without a map");
        Runnable onUnmap = () -> reportStray(memory, copy.unmap(place, access), "", "through a map for reading");
        return new MappedRange(
                MappedRange.slice(copy.bytesOf(memory), place.box()),
                new Transfer.Step(onMap, List.of(memory)),
                new Transfer.Step(onUnmap, List.of(memory)));
    }

    private void reportStray(Memory memory, long offset, String kernel, String how) {
        Memory buffer = memory.outermost();
        if (offset != HostCopy.NO_STRAY && reported.add(buffer)) {

            String text = "the host wrote at offset " + offset + " of " + describe(buffer) + " " + how + ", so "
                    + (kernel.isEmpty() ? "the device" : "kernel " + kernel) + " does not see it";
            device.report(Finding.onHost(Finding.Kind.UNMAPPED_ACCESS, kernel, text));
        }
    }

    private static String describe(Memory buffer) {
        return (buffer.hostMemory() == null ? "a buffer of " : "a CL_MEM_USE_HOST_PTR buffer of ") + buffer.size()
                + " bytes";
    }

    private static Place.OnDevice whole(Memory memory) {
        return new Place.OnDevice(memory, Box.linear(0, memory.size()));
    }

    private static boolean isShared(Memory memory) {
        return memory.outermost() instanceof Buffer buffer && buffer.isShared();
    }
}

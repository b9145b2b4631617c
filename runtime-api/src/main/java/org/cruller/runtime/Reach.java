package org.cruller.runtime;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.cruller.runtime.driver.DriverBuffer;
import org.jspecify.annotations.Nullable;

/** The memory objects of a launch, by the addresses at which its kernel and its descendants know them. */
final class Reach {
    private final TreeMap<Long, Memory> pointees = new TreeMap<>();
    private final List<Image> images = new ArrayList<>();
    private final List<Buffer> buffers = new ArrayList<>();

    Reach(List<Resource> uses) {
        Map<DriverBuffer, Memory> byStorage = new LinkedHashMap<>();
        for (Resource used : uses) {
            if (!((used instanceof KernelCode code ? code.variables() : used) instanceof Memory memory)) {
                continue;
            }
            if (memory instanceof Image image) {
                images.add(image);
                continue;
            }
            Memory other = byStorage.put(memory.storage(), memory);
            if (other != null && other != memory) {
                // An address cannot tell two parts of one buffer apart where they touch or overlap.
                byStorage.put(memory.storage(), memory.outermost());
            }
        }
        for (Memory memory : byStorage.values()) {
            pointees.put(address(memory), memory);
            if (memory instanceof Buffer buffer) {
                buffers.add(buffer);
            }
        }
    }

    static long address(Memory memory) {
        return memory.storage().gpuAddress() + memory.offset();
    }

    List<Buffer> buffers() {
        return buffers;
    }

    /** The buffer or pipe that the pointer leads into or, since it may have been moved off either end, nearest to. */
    @Nullable
    Memory pointee(long pointer) {
        if (pointer == 0) {
            return null;
        }
        Map.Entry<Long, Memory> below = pointees.floorEntry(pointer);
        Map.Entry<Long, Memory> above = pointees.higherEntry(pointer);
        if (below == null || above == null) {
            return below != null ? below.getValue() : above != null ? above.getValue() : null;
        }
        long pastEnd = pointer - below.getKey() - below.getValue().size();
        return pastEnd <= above.getKey() - pointer ? below.getValue() : above.getValue();
    }

    /** The string that starts at the address, a character for each byte; null unless a buffer holds that address. */
    @Nullable
    String text(long address) {
        Memory memory = pointee(address);
        long start = memory == null ? -1 : address - address(memory);
        if (memory == null || start < 0 || start >= memory.size()) {
            return null;
        }
        MemorySegment bytes = memory.bytes();
        StringBuilder text = new StringBuilder();
        for (long at = start; at < memory.size() && bytes.get(JAVA_BYTE, at) != 0; at++) {
            text.append((char) Byte.toUnsignedInt(bytes.get(JAVA_BYTE, at)));
        }
        return text.toString();
    }

    @Nullable
    Image image(long address) {
        for (Image image : images) {
            if (address(image) == address) {
                return image;
            }
        }
        return null;
    }
}

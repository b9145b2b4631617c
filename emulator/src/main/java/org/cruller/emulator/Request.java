package org.cruller.emulator;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static org.cruller.intel.gen9.GpuAddress.hex;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A submitted batch and the objects that were listed with it. The batch can reach no others, although hardware would
 * often still have them mapped: a driver that forgets to list an object fails here every time.
 */
final class Request {
    private static final int GPU_ADDRESS = 0;
    private static final int SIZE = 1;
    private static final int HOST_ADDRESS = 2;
    private static final int OBJECT_LENGTH = 3;

    private record Patch(long hostAddress, long value) {}

    private final List<Patch> patches = new ArrayList<>();
    private long[] objects = new long[0];
    private GemObject[] listed = new GemObject[0];
    private int objectCount;
    private @Nullable ContextState state;

    long batchAddress;
    long number;
    volatile @Nullable Request next;

    void reset(ContextState state, int objectCount) {
        this.state = state;
        this.objectCount = objectCount;
        patches.clear();
        if (objects.length < objectCount * OBJECT_LENGTH) {
            objects = new long[2 * objectCount * OBJECT_LENGTH];
            listed = new GemObject[2 * objectCount];
        }
    }

    void setObject(int index, long gpuAddress, GemObject object) {
        objects[index * OBJECT_LENGTH + GPU_ADDRESS] = gpuAddress;
        objects[index * OBJECT_LENGTH + SIZE] = object.size;
        objects[index * OBJECT_LENGTH + HOST_ADDRESS] = object.hostAddress;
        listed[index] = object;
    }

    /** Adds a relocation. It is written when the request starts, since earlier ones may be using the object. */
    void addPatch(long hostAddress, long value) {
        patches.add(new Patch(hostAddress, value));
    }

    void applyPatches() {
        for (int i = 0; i < patches.size(); i++) {
            Host.MEMORY.set(
                    JAVA_LONG_UNALIGNED,
                    patches.get(i).hostAddress(),
                    patches.get(i).value());
        }
    }

    ContextState state() {
        return Objects.requireNonNull(state);
    }

    int objectCount() {
        return objectCount;
    }

    GemObject object(int index) {
        return listed[index];
    }

    long gpuAddress(int index) {
        return objects[index * OBJECT_LENGTH + GPU_ADDRESS];
    }

    long size(int index) {
        return objects[index * OBJECT_LENGTH + SIZE];
    }

    long hostAddress(int index) {
        return objects[index * OBJECT_LENGTH + HOST_ADDRESS];
    }

    /** The index of the object at an address. {@code what} names the thing sought, for the error. */
    int objectAt(long address, String what) {
        // State lies with the batch, which usually comes last.
        for (int i = objectCount - 1; i >= 0; i--) {
            if (address >= gpuAddress(i) && address - gpuAddress(i) < size(i)) {
                return i;
            }
        }
        throw new BatchException(what + " at " + hex(address) + " is in no object that the submission lists");
    }

    /** The bytes from an address to the end of its object. */
    long bytesFrom(long address, String what) {
        int index = objectAt(address, what);
        return gpuAddress(index) + size(index) - address;
    }

    /** The host's address for a range that lies in one object, or in several that adjoin. */
    long translate(long address, long bytes, String what) {
        int index = objectAt(address, what);
        long offset = address - gpuAddress(index);
        if (bytes > size(index) - offset && bytes > stretch(index) - offset) {
            throw new BatchException(
                    what + " of " + bytes + " bytes at " + hex(address) + " runs past the end of its object");
        }
        return hostAddress(index) + offset;
    }

    /** Whether the second object follows the first, for the GPU and for the host. */
    boolean adjoin(int first, int second) {
        return gpuAddress(first) + size(first) == gpuAddress(second)
                && hostAddress(first) + size(first) == hostAddress(second);
    }

    /** The bytes of an object and those that adjoin it. Intel's driver makes up to three of one host buffer. */
    private long stretch(int index) {
        for (int i = 0; i < objectCount; i++) {
            if (adjoin(index, i)) {
                return size(index) + stretch(i);
            }
        }
        return size(index);
    }

    void read(long address, int[] dwords, int count, String what) {
        long host = translate(address, (long) count * Integer.BYTES, what);
        MemorySegment.copy(Host.MEMORY, JAVA_INT_UNALIGNED, host, dwords, 0, count);
    }
}

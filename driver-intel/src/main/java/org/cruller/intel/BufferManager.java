package org.cruller.intel;

import static org.cruller.runtime.driver.DriverException.Reason.DEVICE_LOST;
import static org.cruller.runtime.driver.DriverException.Reason.INVALID_ARGUMENT;
import static org.cruller.runtime.driver.DriverException.Reason.OUT_OF_MEMORY;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.cruller.intel.drm.Drm;
import org.cruller.intel.drm.Ioctl;
import org.cruller.intel.gen9.AddressMap;
import org.cruller.intel.gen9.GpuAddress;
import org.cruller.runtime.driver.DriverException;
import org.cruller.runtime.driver.Tiling;

/**
 * Makes, places and frees buffer objects. Thread-safe. A launch keeps its references until it has finished, so an
 * object that reaches the cache is idle, without asking the kernel.
 */
final class BufferManager {
    /** Nothing lies below this, so that no buffer looks like NULL, even with a small offset added. */
    private static final long LOWEST_ADDRESS = 64 << 10;

    /** Host pointers end here, so a buffer can be pinned at its host address without meeting one that we placed. */
    private static final long HIGH_HALF = GpuAddress.LIMIT / 2;

    private final I915 i915;
    private final BufferCache cache = new BufferCache();
    private final AddressMap<BufferObject> addresses = new AddressMap<>();
    private final Set<BufferObject> objects = new LinkedHashSet<>();
    private volatile boolean isClosed;

    BufferManager(I915 i915) {
        this.i915 = i915;
    }

    synchronized IntelBuffer allocate(String name, long size) {
        checkSize(name, size);
        BufferObject object = cache.take(size);
        if (object != null) {
            object.references.setPlain(1);
        } else {
            object = createMakingRoom(name, size);
        }
        MemorySegment mapping = Objects.requireNonNull(object.mapping);
        return new IntelBuffer(this, name, object, 0, mapping.asSlice(0, size));
    }

    synchronized IntelBuffer wrap(String name, MemorySegment memory) {
        checkSize(name, memory.byteSize());
        if (!memory.isNative()) {
            throw new DriverException(INVALID_ARGUMENT, name + " is on the Java heap, which the device cannot reach");
        }
        long firstPage = memory.address() & -Drm.PAGE_BYTES;
        int offset = (int) (memory.address() - firstPage);
        long size = GpuAddress.alignUp(offset + memory.byteSize(), Drm.PAGE_BYTES);
        BufferObject object = adopt(new BufferObject(i915.userptr(firstPage, size), size, null));
        return new IntelBuffer(this, name, object, offset, memory);
    }

    synchronized void softpin(BufferObject object, long address) {
        if (address % Drm.PAGE_BYTES != 0 || address < LOWEST_ADDRESS || address > GpuAddress.LIMIT - object.size) {
            throw new DriverException(INVALID_ARGUMENT, "no buffer can have its pages at " + GpuAddress.hex(address));
        }
        addresses.remove(object.gpuAddress);
        if (addresses.ownerIn(address, object.size) != null) {
            addresses.put(object.gpuAddress, object.size, object);
            throw new DriverException(INVALID_ARGUMENT, "another buffer lies at " + GpuAddress.hex(address));
        }
        move(object, address);
        object.isSoftpinned = true;
        object.isReusable = false;
    }

    synchronized void setUseFullRange(BufferObject object, boolean enabled) {
        if (!enabled && object.gpuAddress + object.size > GpuAddress.LOW_LIMIT) {
            if (object.isSoftpinned) {
                throw new DriverException(INVALID_ARGUMENT, "the buffer is pinned above 4 GiB");
            }
            place(object, LOWEST_ADDRESS, GpuAddress.LOW_LIMIT - Drm.PAGE_BYTES);
            object.isReusable = false;
        }
        object.usesFullRange = enabled;
    }

    void setTiling(BufferObject object, Tiling tiling, int rowPitch) {
        i915.setTiling(object.handle, tiling, rowPitch);
        object.isReusable &= tiling == Tiling.LINEAR;
    }

    void waitUntilIdle(BufferObject object) {
        boolean isHeldByLaunch = object.references.get() > 1;
        if (isHeldByLaunch) {
            try (Arena arena = Arena.ofConfined()) {
                i915.call(Ioctl.GEM_WAIT, I915.waitRequest(arena, object.handle));
            }
        }
    }

    void release(BufferObject object) {
        if (object.references.decrementAndGet() == 0) {
            recycle(object);
        }
    }

    void checkOpen() {
        if (isClosed) {
            throw new DriverException(DEVICE_LOST, "the device is closed");
        }
    }

    /** Frees every object, also those that are still referred to. */
    synchronized void close() {
        isClosed = true;
        for (BufferObject object : List.copyOf(objects)) {
            destroy(object);
        }
    }

    private void checkSize(String name, long size) {
        checkOpen();
        if (size <= 0) {
            throw new DriverException(INVALID_ARGUMENT, name + " cannot have " + size + " bytes");
        }
        if (size >= HIGH_HALF) {
            throw new DriverException(OUT_OF_MEMORY, "no room for the " + size + " bytes of " + name);
        }
    }

    private BufferObject createMakingRoom(String name, long size) {
        while (true) {
            try {
                return create(BufferCache.roundUp(size));
            } catch (DriverException e) {
                if (e.reason() != OUT_OF_MEMORY || !trimCache(0)) {
                    throw new DriverException(
                            e.reason(), "cannot allocate the " + size + " bytes of " + name + ": " + e.getMessage());
                }
            }
        }
    }

    private BufferObject create(long size) {
        int handle = i915.create(size);
        MemorySegment mapping;
        try {
            mapping = i915.map(handle, size);
        } catch (DriverException e) {
            i915.closeObject(handle);
            throw e;
        }
        return adopt(new BufferObject(handle, size, mapping));
    }

    private BufferObject adopt(BufferObject object) {
        objects.add(object);
        try {
            place(object, HIGH_HALF, GpuAddress.LIMIT);
            return object;
        } catch (DriverException e) {
            destroy(object);
            throw e;
        }
    }

    private void place(BufferObject object, long low, long high) {
        // The spare page makes a pointer that runs off the end miss the next buffer.
        long address = addresses.findFree(object.size + Drm.PAGE_BYTES, Drm.PAGE_BYTES, low, high);
        if (address == AddressMap.NO_ROOM) {
            throw new DriverException(OUT_OF_MEMORY, "no GPU addresses are left for " + object.size + " bytes");
        }
        move(object, address);
    }

    private void move(BufferObject object, long address) {
        addresses.remove(object.gpuAddress);
        addresses.put(address, object.size, object);
        object.gpuAddress = address;
    }

    private synchronized void recycle(BufferObject object) {
        if (isClosed) {
            return;
        }
        if (object.isReusable && cache.offer(object)) {
            trimCache(BufferCache.MAX_BYTES);
        } else {
            destroy(object);
        }
    }

    /** Returns whether anything was freed. */
    private boolean trimCache(long limit) {
        boolean hasFreed = false;
        for (BufferObject old = cache.evictAbove(limit); old != null; old = cache.evictAbove(limit)) {
            destroy(old);
            hasFreed = true;
        }
        return hasFreed;
    }

    private void destroy(BufferObject object) {
        objects.remove(object);
        addresses.remove(object.gpuAddress);
        if (object.mapping != null) {
            i915.unmap(object.mapping);
        }
        i915.closeObject(object.handle);
    }
}

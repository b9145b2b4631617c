package org.cruller.intel;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.cruller.intel.drm.Device;
import org.cruller.intel.drm.Drm;
import org.cruller.intel.drm.Errno;
import org.cruller.intel.drm.Gem;
import org.cruller.intel.drm.Ioctl;
import org.cruller.intel.drm.U32;
import org.cruller.runtime.driver.DriverException;
import org.cruller.runtime.driver.Tiling;

/** The kernel's requests as methods that throw {@link DriverException}. Thread-safe. */
final class I915 {
    private final Drm drm;

    I915(Drm drm) {
        this.drm = drm;
    }

    String driverName() {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment name = arena.allocate(64);
            MemorySegment version = arena.allocate(Device.Version.BYTES);
            Device.Version.NAME.set(version, name.address());
            Device.Version.NAME_LEN.set(version, name.byteSize() - 1);
            call(Ioctl.VERSION, version);
            return name.getString(0);
        }
    }

    int parameter(int parameter) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment value = arena.allocate(Integer.BYTES);
            MemorySegment request = arena.allocate(Device.GetParam.BYTES);
            Device.GetParam.PARAM.set(request, parameter);
            Device.GetParam.VALUE.set(request, value.address());
            call(Ioctl.GETPARAM, request);
            return value.get(JAVA_INT_UNALIGNED, 0);
        }
    }

    long apertureBytes() {
        try (Arena arena = Arena.ofConfined()) {
            return Device.GetAperture.APER_SIZE.get(
                    call(Ioctl.GEM_GET_APERTURE, arena.allocate(Device.GetAperture.BYTES)));
        }
    }

    int createContext() {
        try (Arena arena = Arena.ofConfined()) {
            return Device.Context.CTX_ID.get(call(Ioctl.GEM_CONTEXT_CREATE, arena.allocate(Device.Context.BYTES)));
        }
    }

    void destroyContext(int context) {
        release(Ioctl.GEM_CONTEXT_DESTROY, Device.Context.CTX_ID, context);
    }

    /** How many of the context's batches have made the kernel reset the GPU. */
    int resetsCausedBy(int context) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment stats = arena.allocate(Device.ResetStats.BYTES);
            Device.ResetStats.CTX_ID.set(stats, context);
            return Device.ResetStats.BATCH_ACTIVE.get(call(Ioctl.GET_RESET_STATS, stats));
        }
    }

    int create(long size) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment create = arena.allocate(Gem.Create.BYTES);
            Gem.Create.SIZE.set(create, size);
            return Gem.Create.HANDLE.get(call(Ioctl.GEM_CREATE, create));
        }
    }

    int userptr(long address, long size) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment userptr = arena.allocate(Gem.Userptr.BYTES);
            Gem.Userptr.USER_PTR.set(userptr, address);
            Gem.Userptr.USER_SIZE.set(userptr, size);
            return Gem.Userptr.HANDLE.get(call(Ioctl.GEM_USERPTR, userptr));
        }
    }

    MemorySegment map(int handle, long size) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment request = arena.allocate(Gem.MmapOffset.BYTES);
            Gem.MmapOffset.HANDLE.set(request, handle);
            Gem.MmapOffset.FLAGS.set(request, Gem.MmapOffset.WB);
            long address = drm.mmap(Gem.MmapOffset.OFFSET.get(call(Ioctl.GEM_MMAP_OFFSET, request)), size);
            if (address < 0) {
                throw Errno.failure("mmap", (int) -address);
            }
            return MemorySegment.ofAddress(address).reinterpret(size);
        }
    }

    void unmap(MemorySegment mapping) {
        drm.munmap(mapping.address(), mapping.byteSize());
    }

    void closeObject(int handle) {
        release(Ioctl.GEM_CLOSE, Gem.Close.HANDLE, handle);
    }

    void setTiling(int handle, Tiling tiling, int rowPitch) {
        int mode =
                switch (tiling) {
                    case LINEAR -> Gem.SetTiling.NONE;
                    case X -> Gem.SetTiling.X;
                    case Y -> Gem.SetTiling.Y;
                };
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment request = arena.allocate(Gem.SetTiling.BYTES);
            Gem.SetTiling.HANDLE.set(request, handle);
            Gem.SetTiling.TILING_MODE.set(request, mode);
            Gem.SetTiling.STRIDE.set(request, rowPitch);
            call(Ioctl.GEM_SET_TILING, request);
        }
    }

    /** The argument of a wait with no time limit. The kernel leaves it as it is, so threads may share it. */
    static MemorySegment waitRequest(Arena arena, int handle) {
        MemorySegment wait = arena.allocate(Gem.Wait.BYTES);
        Gem.Wait.BO_HANDLE.set(wait, handle);
        Gem.Wait.TIMEOUT_NS.set(wait, -1);
        return wait;
    }

    /** Makes a request and returns its argument, which now holds the answer. */
    MemorySegment call(Ioctl ioctl, MemorySegment argument) {
        int errno = attempt(ioctl, argument);
        if (errno != 0) {
            throw Errno.failure(ioctl.name(), errno);
        }
        return argument;
    }

    void close() {
        drm.close();
    }

    /** A failure to give something back is no reason to stop cleaning up: the kernel frees it with the node. */
    private void release(Ioctl ioctl, U32 member, int id) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment request = arena.allocate(ioctl.bytes());
            member.set(request, id);
            attempt(ioctl, request);
        }
    }

    private int attempt(Ioctl ioctl, MemorySegment argument) {
        int errno;
        do {
            errno = -drm.ioctl(ioctl.request(), argument);
        } while (Errno.meansRetry(errno));
        return errno;
    }
}

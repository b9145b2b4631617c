package org.cruller.intel.drm;

import org.jspecify.annotations.Nullable;

/** The requests, named as in {@code drm.h} and {@code i915_drm.h} without their prefixes. */
public enum Ioctl {
    VERSION(0x00, Direction.IN_OUT, Device.Version.BYTES),
    GEM_CLOSE(0x09, Direction.IN, Gem.Close.BYTES),
    GETPARAM(0x46, Direction.IN_OUT, Device.GetParam.BYTES),
    GEM_BUSY(0x57, Direction.IN_OUT, Gem.Busy.BYTES),
    GEM_CREATE(0x5b, Direction.IN_OUT, Gem.Create.BYTES),
    GEM_PREAD(0x5c, Direction.IN, Gem.Copy.BYTES),
    GEM_PWRITE(0x5d, Direction.IN, Gem.Copy.BYTES),
    GEM_MMAP(0x5e, Direction.IN_OUT, Gem.Mmap.BYTES),
    GEM_SET_DOMAIN(0x5f, Direction.IN, Gem.SetDomain.BYTES),
    GEM_SW_FINISH(0x60, Direction.IN, Gem.SwFinish.BYTES),
    GEM_SET_TILING(0x61, Direction.IN_OUT, Gem.SetTiling.BYTES),
    GEM_GET_TILING(0x62, Direction.IN_OUT, Gem.GetTiling.BYTES),
    GEM_GET_APERTURE(0x63, Direction.OUT, Device.GetAperture.BYTES),
    GEM_MMAP_OFFSET(0x64, Direction.IN_OUT, Gem.MmapOffset.BYTES),
    GEM_MADVISE(0x66, Direction.IN_OUT, Gem.Madvise.BYTES),
    GEM_EXECBUFFER2(0x69, Direction.IN, Exec.Buffer.BYTES),
    GEM_WAIT(0x6c, Direction.IN_OUT, Gem.Wait.BYTES),
    GEM_CONTEXT_CREATE(0x6d, Direction.IN_OUT, Device.Context.BYTES),
    GEM_CONTEXT_DESTROY(0x6e, Direction.IN, Device.Context.BYTES),
    REG_READ(0x71, Direction.IN_OUT, Device.RegRead.BYTES),
    GET_RESET_STATS(0x72, Direction.IN_OUT, Device.ResetStats.BYTES),
    GEM_USERPTR(0x73, Direction.IN_OUT, Gem.Userptr.BYTES),
    GEM_CONTEXT_GETPARAM(0x74, Direction.IN_OUT, Device.ContextParam.BYTES);

    private static final int DRM_TYPE = 'd';
    private static final @Nullable Ioctl[] BY_NUMBER = new Ioctl[256];

    static {
        for (Ioctl ioctl : values()) {
            BY_NUMBER[ioctl.request & 0xff] = ioctl;
        }
    }

    private final int request;
    private final int bytes;

    Ioctl(int number, int direction, int bytes) {
        this.request = direction << 30 | bytes << 16 | DRM_TYPE << 8 | number;
        this.bytes = bytes;
    }

    /** Finds a request as the kernel does, by its number alone: structures have grown over the years. */
    public static @Nullable Ioctl of(int request) {
        return isDrm(request) ? BY_NUMBER[request & 0xff] : null;
    }

    public static boolean isDrm(int request) {
        return (request >> 8 & 0xff) == DRM_TYPE;
    }

    /** The size of the structure that a caller's request number announces. */
    public static int declaredBytes(int request) {
        return request >> 16 & 0x3fff;
    }

    public int request() {
        return request;
    }

    /** The size of the request's structure. */
    public int bytes() {
        return bytes;
    }

    private static final class Direction {
        static final int IN = 1;
        static final int OUT = 2;
        static final int IN_OUT = 3;
    }
}

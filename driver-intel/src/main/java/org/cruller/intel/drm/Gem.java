package org.cruller.intel.drm;

/** The structures of the requests on memory objects. Members have their C names. */
public final class Gem {
    private Gem() {}

    /** {@code drm_i915_gem_create}. */
    public static final class Create {
        public static final int BYTES = 16;
        public static final U64 SIZE = new U64(0);
        public static final U32 HANDLE = new U32(8);

        private Create() {}
    }

    /** {@code drm_i915_gem_userptr}. */
    public static final class Userptr {
        public static final int BYTES = 24;
        public static final U64 USER_PTR = new U64(0);
        public static final U64 USER_SIZE = new U64(8);
        public static final U32 FLAGS = new U32(16);
        public static final U32 HANDLE = new U32(20);

        public static final int READ_ONLY = 1;
        public static final int PROBE = 2;

        private Userptr() {}
    }

    /** {@code drm_gem_close}. */
    public static final class Close {
        public static final int BYTES = 8;
        public static final U32 HANDLE = new U32(0);

        private Close() {}
    }

    /** {@code drm_i915_gem_mmap_offset}. */
    public static final class MmapOffset {
        public static final int BYTES = 32;
        public static final U32 HANDLE = new U32(0);
        public static final U64 OFFSET = new U64(8);
        public static final U64 FLAGS = new U64(16);
        public static final U64 EXTENSIONS = new U64(24);

        public static final int GTT = 0;
        public static final int WB = 2;
        public static final int UC = 3;

        private MmapOffset() {}
    }

    /** {@code drm_i915_gem_busy}. */
    public static final class Busy {
        public static final int BYTES = 8;
        public static final U32 HANDLE = new U32(0);
        public static final U32 BUSY = new U32(4);

        private Busy() {}
    }

    /** {@code drm_i915_gem_wait}. */
    public static final class Wait {
        public static final int BYTES = 16;
        public static final U32 BO_HANDLE = new U32(0);
        public static final U32 FLAGS = new U32(4);
        public static final U64 TIMEOUT_NS = new U64(8);

        private Wait() {}
    }

    /** {@code drm_i915_gem_set_domain}. */
    public static final class SetDomain {
        public static final int BYTES = 12;
        public static final U32 HANDLE = new U32(0);
        public static final U32 READ_DOMAINS = new U32(4);
        public static final U32 WRITE_DOMAIN = new U32(8);

        public static final int CPU = 0x01;
        public static final int GTT = 0x40;
        public static final int WC = 0x80;
        public static final int HOST_DOMAINS = CPU | GTT | WC;

        private SetDomain() {}
    }

    /** {@code drm_i915_gem_set_tiling}. */
    public static final class SetTiling {
        public static final int BYTES = 16;
        public static final U32 HANDLE = new U32(0);
        public static final U32 TILING_MODE = new U32(4);
        public static final U32 STRIDE = new U32(8);
        public static final U32 SWIZZLE_MODE = new U32(12);

        public static final int NONE = 0;
        public static final int X = 1;
        public static final int Y = 2;

        private SetTiling() {}
    }

    /** {@code drm_i915_gem_get_tiling}. */
    public static final class GetTiling {
        public static final int BYTES = 16;
        public static final U32 HANDLE = new U32(0);
        public static final U32 TILING_MODE = new U32(4);
        public static final U32 SWIZZLE_MODE = new U32(8);
        public static final U32 PHYS_SWIZZLE_MODE = new U32(12);

        private GetTiling() {}
    }

    /** {@code drm_i915_gem_pread} and {@code drm_i915_gem_pwrite}. */
    public static final class Copy {
        public static final int BYTES = 32;
        public static final U32 HANDLE = new U32(0);
        public static final U64 OFFSET = new U64(8);
        public static final U64 SIZE = new U64(16);
        public static final U64 DATA_PTR = new U64(24);

        private Copy() {}
    }

    /** {@code drm_i915_gem_mmap}. */
    public static final class Mmap {
        public static final int BYTES = 40;
        public static final U32 HANDLE = new U32(0);
        public static final U64 OFFSET = new U64(8);
        public static final U64 SIZE = new U64(16);
        public static final U64 ADDR_PTR = new U64(24);
        public static final U64 FLAGS = new U64(32);

        public static final int WC = 1;

        private Mmap() {}
    }

    /** {@code drm_i915_gem_sw_finish}. */
    public static final class SwFinish {
        public static final int BYTES = 4;
        public static final U32 HANDLE = new U32(0);

        private SwFinish() {}
    }

    /** {@code drm_i915_gem_madvise}. */
    public static final class Madvise {
        public static final int BYTES = 12;
        public static final U32 HANDLE = new U32(0);
        public static final U32 MADV = new U32(4);
        public static final U32 RETAINED = new U32(8);

        public static final int DONTNEED = 1;

        private Madvise() {}
    }
}

package org.cruller.intel.drm;

/** The structures of a submission. Members have their C names. */
public final class Exec {
    private Exec() {}

    /** {@code drm_i915_gem_execbuffer2} (the context is in {@code rsvd1}). */
    public static final class Buffer {
        public static final int BYTES = 64;
        public static final int DWORDS = BYTES / Integer.BYTES;
        public static final U64 BUFFERS_PTR = new U64(0);
        public static final U32 BUFFER_COUNT = new U32(8);
        public static final U32 BATCH_START_OFFSET = new U32(12);
        public static final U32 BATCH_LEN = new U32(16);
        public static final U32 NUM_CLIPRECTS = new U32(28);
        public static final U64 CLIPRECTS_PTR = new U64(32);
        public static final U64 FLAGS = new U64(40);
        public static final U64 RSVD1 = new U64(48);

        public static final int RING_MASK = 0x3f;
        public static final int RENDER = 1;
        public static final int NO_RELOC = 1 << 11;
        public static final int HANDLE_LUT = 1 << 12;
        public static final int BATCH_FIRST = 1 << 18;

        private Buffer() {}
    }

    /** {@code drm_i915_gem_exec_object2}. */
    public static final class Entry {
        public static final int BYTES = 56;
        public static final int DWORDS = BYTES / Integer.BYTES;
        public static final U32 HANDLE = new U32(0);
        public static final U32 RELOCATION_COUNT = new U32(4);
        public static final U64 RELOCS_PTR = new U64(8);
        public static final U64 ALIGNMENT = new U64(16);
        public static final U64 OFFSET = new U64(24);
        public static final U64 FLAGS = new U64(32);

        public static final int NEEDS_FENCE = 1;
        public static final int WRITE = 1 << 2;
        public static final int SUPPORTS_48B_ADDRESS = 1 << 3;
        public static final int PINNED = 1 << 4;
        public static final int ASYNC = 1 << 6;
        public static final int CAPTURE = 1 << 7;

        private Entry() {}
    }

    /** {@code drm_i915_gem_relocation_entry}. */
    public static final class Relocation {
        public static final int BYTES = 32;
        public static final U32 TARGET_HANDLE = new U32(0);
        public static final U32 DELTA = new U32(4);
        public static final U64 OFFSET = new U64(8);
        public static final U64 PRESUMED_OFFSET = new U64(16);
        public static final U32 READ_DOMAINS = new U32(24);
        public static final U32 WRITE_DOMAIN = new U32(28);

        /** The render, sampler, command, instruction and vertex caches. */
        public static final int GPU_DOMAINS = 0x3e;

        private Relocation() {}
    }
}

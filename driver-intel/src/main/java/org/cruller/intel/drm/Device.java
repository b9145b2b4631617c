package org.cruller.intel.drm;

/** The structures of the requests on the device and its contexts. Members have their C names. */
public final class Device {
    private Device() {}

    /** {@code drm_version}. */
    public static final class Version {
        public static final int BYTES = 64;
        public static final U32 VERSION_MAJOR = new U32(0);
        public static final U32 VERSION_MINOR = new U32(4);
        public static final U64 NAME_LEN = new U64(16);
        public static final U64 NAME = new U64(24);
        public static final U64 DATE_LEN = new U64(32);
        public static final U64 DESC_LEN = new U64(48);

        public static final String I915 = "i915";

        private Version() {}
    }

    /** {@code drm_i915_getparam}. */
    public static final class GetParam {
        public static final int BYTES = 16;
        public static final U32 PARAM = new U32(0);
        public static final U64 VALUE = new U64(8);

        public static final int CHIPSET_ID = 4;
        public static final int HAS_EXECBUF2 = 9;
        public static final int HAS_LLC = 17;
        public static final int HAS_ALIASING_PPGTT = 18;
        public static final int HAS_WAIT_TIMEOUT = 19;
        public static final int HAS_EXEC_NO_RELOC = 25;
        public static final int HAS_EXEC_HANDLE_LUT = 26;
        public static final int REVISION = 32;
        public static final int SUBSLICE_TOTAL = 33;
        public static final int EU_TOTAL = 34;
        public static final int HAS_EXEC_SOFTPIN = 37;
        public static final int HAS_EXEC_BATCH_FIRST = 48;
        public static final int CS_TIMESTAMP_FREQUENCY = 51;

        private GetParam() {}
    }

    /** {@code drm_i915_gem_get_aperture}. */
    public static final class GetAperture {
        public static final int BYTES = 16;
        public static final U64 APER_SIZE = new U64(0);
        public static final U64 APER_AVAILABLE_SIZE = new U64(8);

        private GetAperture() {}
    }

    /** {@code drm_i915_gem_context_create} and {@code drm_i915_gem_context_destroy}. */
    public static final class Context {
        public static final int BYTES = 8;
        public static final U32 CTX_ID = new U32(0);
        public static final U32 PAD = new U32(4);

        private Context() {}
    }

    /** {@code drm_i915_reg_read}. */
    public static final class RegRead {
        public static final int BYTES = 16;
        public static final U64 OFFSET = new U64(0);
        public static final U64 VAL = new U64(8);

        /** Added to the offset, reads a 64-bit register as two halves. */
        public static final int IN_HALVES = 1;

        private RegRead() {}
    }

    /** {@code drm_i915_reset_stats}. */
    public static final class ResetStats {
        public static final int BYTES = 24;
        public static final U32 CTX_ID = new U32(0);
        public static final U32 FLAGS = new U32(4);
        public static final U32 RESET_COUNT = new U32(8);
        public static final U32 BATCH_ACTIVE = new U32(12);
        public static final U32 BATCH_PENDING = new U32(16);
        public static final U32 PAD = new U32(20);

        private ResetStats() {}
    }

    /** {@code drm_i915_gem_context_param}. */
    public static final class ContextParam {
        public static final int BYTES = 24;
        public static final U32 CTX_ID = new U32(0);
        public static final U32 SIZE = new U32(4);
        public static final U64 PARAM = new U64(8);
        public static final U64 VALUE = new U64(16);

        public static final int GTT_SIZE = 3;

        private ContextParam() {}
    }
}

package org.cruller.backend.gen9.zebin;

import java.util.List;
import java.util.Map;

/** What a device offers when its kernels are real Gen9 code. */
public final class Gen9Mode {
    public static final String DEVICE_VARIABLE = "CRULLER_DEVICE";

    /** As Intel's driver has it, so that a group's threads fit a subslice at any SIMD width. */
    public static final int MAX_GROUP_SIZE = 256;

    /** A surface state describes less than 4 GiB. */
    public static final long MAX_BUFFER_BYTES = (1L << 32) - 8192;

    public static final List<String> EXTENSIONS = List.of(
            "cl_khr_byte_addressable_store",
            "cl_khr_fp16",
            "cl_khr_fp64",
            "cl_khr_global_int32_base_atomics",
            "cl_khr_global_int32_extended_atomics",
            "cl_khr_local_int32_base_atomics",
            "cl_khr_local_int32_extended_atomics",
            "cl_khr_int64_base_atomics",
            "cl_khr_int64_extended_atomics");

    public static final List<String> LANGUAGE_VERSIONS = List.of("1.0", "1.1", "1.2");
    public static final List<String> FEATURES = List.of("__opencl_c_fp64", "__opencl_c_images", "__opencl_c_int64");

    private Gen9Mode() {}

    public static boolean isAskedFor(Map<String, String> environment) {
        return environment.getOrDefault("CRULLER_GEN9", "").strip().equals("1")
                || !environment.getOrDefault(DEVICE_VARIABLE, "").isEmpty();
    }
}

package org.cruller.backend.abi;

import java.util.List;

/** What kernels may use. The compiler enables, and the device advertises, exactly this. */
public final class Extensions {
    /** For {@code CL_DEVICE_EXTENSIONS}. */
    public static final List<String> NAMES = List.of(
            "cl_khr_3d_image_writes",
            "cl_khr_byte_addressable_store",
            "cl_khr_depth_images",
            "cl_khr_fp16",
            "cl_khr_fp64",
            "cl_khr_global_int32_base_atomics",
            "cl_khr_global_int32_extended_atomics",
            "cl_khr_image2d_from_buffer",
            "cl_khr_local_int32_base_atomics",
            "cl_khr_local_int32_extended_atomics",
            "cl_khr_int64_base_atomics",
            "cl_khr_int64_extended_atomics",
            "cl_khr_srgb_image_writes",
            "cl_khr_subgroups",
            "cl_intel_subgroups",
            "cl_intel_subgroups_short",
            "cl_intel_required_subgroup_size");

    /** For {@code CL_DEVICE_OPENCL_C_FEATURES}. */
    public static final List<String> FEATURES = List.of(
            "__opencl_c_3d_image_writes",
            "__opencl_c_atomic_order_acq_rel",
            "__opencl_c_atomic_order_seq_cst",
            "__opencl_c_atomic_scope_all_devices",
            "__opencl_c_atomic_scope_device",
            "__opencl_c_device_enqueue",
            "__opencl_c_fp64",
            "__opencl_c_generic_address_space",
            "__opencl_c_images",
            "__opencl_c_int64",
            "__opencl_c_pipes",
            "__opencl_c_program_scope_global_variables",
            "__opencl_c_read_write_images",
            "__opencl_c_subgroups",
            "__opencl_c_work_group_collective_functions");

    /** For {@code CL_DEVICE_OPENCL_C_ALL_VERSIONS}: the versions that {@code -cl-std} may name. */
    public static final List<String> LANGUAGE_VERSIONS = List.of("1.0", "1.1", "1.2", "2.0", "3.0");

    /** The version of OpenCL C without {@code -cl-std}. */
    public static final String DEFAULT_LANGUAGE_VERSION = "1.2";

    private Extensions() {}
}

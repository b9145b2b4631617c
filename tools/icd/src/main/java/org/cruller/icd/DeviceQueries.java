package org.cruller.icd;

import static org.cruller.icd.Info.flag;
import static org.cruller.icd.Info.integers;
import static org.cruller.icd.Info.text;
import static org.cruller.icd.Info.words;

import java.util.ArrayList;
import java.util.List;
import org.cruller.backend.abi.Extensions;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.abi.SubGroups;
import org.cruller.backend.builtins.PrintfBuffer;
import org.cruller.runtime.BuiltInKernels;
import org.cruller.runtime.Device;
import org.cruller.runtime.DeviceLimits;
import org.cruller.runtime.driver.DeviceInfo;

/** What the device says of itself. A feature that is not built has the value by which OpenCL 3.0 leaves it out. */
final class DeviceQueries {
    private static final int FLOATING_POINT = Cl.FP_DENORM
            | Cl.FP_INF_NAN
            | Cl.FP_ROUND_TO_NEAREST
            | Cl.FP_ROUND_TO_ZERO
            | Cl.FP_ROUND_TO_INF
            | Cl.FP_FMA;
    private static final int CACHE_LINE_BYTES = 64;
    private static final int CACHE_BYTES = 512 << 10;

    // Images and buffers share one binding table. These are the least that OpenCL allows, and fit in it together.
    private static final int READ_IMAGES = 128;
    private static final int WRITE_IMAGES = 64;
    private static final int CONSTANT_BUFFERS = 8;
    private static final int SAMPLERS = 16;

    private DeviceQueries() {}

    static byte[] answer(Platform platform, Device device, int query) {
        byte[] special = device.runsGen9Code() ? Gen9Queries.answer(query) : null;
        if (special != null) {
            return special;
        }
        DeviceInfo info = device.info();
        return switch (query) {
            case Cl.DEVICE_TYPE -> words(Cl.DEVICE_TYPE_GPU);
            case Cl.DEVICE_NAME -> text(info.name());
            case Cl.DEVICE_VENDOR -> text(info.vendor());
            case Cl.DEVICE_VENDOR_ID -> integers(info.vendorId());
            case Cl.DEVICE_PLATFORM -> words(platform.handle());
            case Cl.DEVICE_PROFILE -> text(Platform.PROFILE);
            case Cl.DEVICE_VERSION -> text(Platform.versionText());
            case Cl.DEVICE_NUMERIC_VERSION -> integers(Info.version(Platform.OPENCL_VERSION));
            case Cl.DRIVER_VERSION -> text(Platform.release());
            // The form that OpenCL requires, with a date that says never.
            case Cl.DEVICE_LATEST_CONFORMANCE_VERSION_PASSED -> text("v0000-01-01-00");
            case Cl.DEVICE_REFERENCE_COUNT -> integers(1);
            case Cl.DEVICE_MAX_COMPUTE_UNITS -> integers(info.computeUnits());
            case Cl.DEVICE_MAX_CLOCK_FREQUENCY -> integers(info.clockMegahertz());
            case Cl.DEVICE_PROFILING_TIMER_RESOLUTION -> words(info.timerNanos());
            case Cl.DEVICE_GLOBAL_MEM_SIZE -> words(info.memoryBytes());
            case Cl.DEVICE_GLOBAL_MEM_CACHE_TYPE -> integers(Cl.READ_WRITE_CACHE);
            case Cl.DEVICE_GLOBAL_MEM_CACHELINE_SIZE -> integers(CACHE_LINE_BYTES);
            case Cl.DEVICE_GLOBAL_MEM_CACHE_SIZE -> words(CACHE_BYTES);
            case Cl.DEVICE_LOCAL_MEM_TYPE -> integers(Cl.LOCAL);
            case Cl.DEVICE_ADDRESS_BITS -> integers(Long.SIZE);
            case Cl.DEVICE_EXECUTION_CAPABILITIES -> words(Cl.EXEC_KERNEL);
            case Cl.DEVICE_QUEUE_ON_HOST_PROPERTIES -> words(QueueCalls.HOST_BITS);
            case Cl.DEVICE_SVM_CAPABILITIES -> words(device.sharesHostMemory() ? SvmCalls.CAPABILITIES : 0);
            case Cl.DEVICE_HOST_UNIFIED_MEMORY -> flag(device.sharesHostMemory());
            case Cl.DEVICE_EXTENSIONS -> text(String.join(" ", extensions(device)));
            case Cl.DEVICE_EXTENSIONS_WITH_VERSION -> Info.namedVersions(extensions(device), List.of("1.0"));
            case Cl.DEVICE_BUILT_IN_KERNELS -> text(String.join(";", BuiltInKernels.NAMES));
            case Cl.DEVICE_BUILT_IN_KERNELS_WITH_VERSION -> Info.namedVersions(BuiltInKernels.NAMES, List.of("1.0"));
            case Cl.DEVICE_AVAILABLE,
                    Cl.DEVICE_COMPILER_AVAILABLE,
                    Cl.DEVICE_LINKER_AVAILABLE,
                    Cl.DEVICE_ENDIAN_LITTLE,
                    Cl.DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT,
                    Cl.DEVICE_IMAGE_SUPPORT,
                    Cl.DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS,
                    Cl.DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT,
                    Cl.DEVICE_PREFERRED_INTEROP_USER_SYNC -> flag(true);
            default -> limit(device.limits(), query);
        };
    }

    private static byte[] limit(DeviceLimits limits, int query) {
        int group = limits.maxGroupSize();
        return switch (query) {
            case Cl.DEVICE_MAX_WORK_ITEM_DIMENSIONS -> integers(3);
            case Cl.DEVICE_MAX_WORK_GROUP_SIZE -> words(group);
            case Cl.DEVICE_MAX_WORK_ITEM_SIZES -> words(group, group, group);
            case Cl.DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE -> words(KernelInfo.PREFERRED_GROUP_MULTIPLE);
            case Cl.DEVICE_MAX_NUM_SUB_GROUPS -> integers(SubGroups.MOST);
            case Cl.DEVICE_SUB_GROUP_SIZES_INTEL -> SubGroupQueries.sizes();
            case Cl.DEVICE_MAX_MEM_ALLOC_SIZE -> words(limits.maxAllocationBytes());
            case Cl.DEVICE_LOCAL_MEM_SIZE -> words(limits.maxLocalBytes());
            case Cl.DEVICE_MAX_CONSTANT_BUFFER_SIZE -> words(KernelInfo.MAX_CONSTANT_BYTES);
            case Cl.DEVICE_MAX_CONSTANT_ARGS -> integers(CONSTANT_BUFFERS);
            case Cl.DEVICE_MAX_PARAMETER_SIZE -> words(limits.maxArgumentBytes());
            case Cl.DEVICE_MEM_BASE_ADDR_ALIGN -> integers(limits.baseAlignmentBytes() * Byte.SIZE);
            case Cl.DEVICE_MIN_DATA_TYPE_ALIGN_SIZE -> integers(limits.baseAlignmentBytes());
            case Cl.DEVICE_IMAGE2D_MAX_WIDTH,
                    Cl.DEVICE_IMAGE2D_MAX_HEIGHT,
                    Cl.DEVICE_IMAGE3D_MAX_WIDTH,
                    Cl.DEVICE_IMAGE3D_MAX_HEIGHT -> words(limits.maxImageSide());
            case Cl.DEVICE_IMAGE3D_MAX_DEPTH, Cl.DEVICE_IMAGE_MAX_ARRAY_SIZE -> words(limits.maxImageDepth());
            case Cl.DEVICE_IMAGE_MAX_BUFFER_SIZE -> words(limits.maxImageBufferWidth());
            case Cl.DEVICE_IMAGE_PITCH_ALIGNMENT, Cl.DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT -> integers(1);
            case Cl.DEVICE_MAX_READ_IMAGE_ARGS -> integers(READ_IMAGES);
            case Cl.DEVICE_MAX_WRITE_IMAGE_ARGS, Cl.DEVICE_MAX_READ_WRITE_IMAGE_ARGS -> integers(WRITE_IMAGES);
            case Cl.DEVICE_MAX_SAMPLERS -> integers(SAMPLERS);
            case Cl.DEVICE_PRINTF_BUFFER_SIZE -> words(PrintfBuffer.BYTES);
            default -> language(query);
        };
    }

    private static byte[] language(int query) {
        return switch (query) {
            // The newest version that is there in full; a 3.0 device lists that one among all its versions.
            case Cl.DEVICE_OPENCL_C_VERSION -> text("OpenCL C 2.0 ");
            case Cl.DEVICE_OPENCL_C_ALL_VERSIONS ->
                Info.namedVersions(List.of("OpenCL C"), Extensions.LANGUAGE_VERSIONS);
            case Cl.DEVICE_OPENCL_C_FEATURES -> Info.namedVersions(Extensions.FEATURES, List.of("3.0"));
            case Cl.DEVICE_HALF_FP_CONFIG, Cl.DEVICE_SINGLE_FP_CONFIG, Cl.DEVICE_DOUBLE_FP_CONFIG ->
                words(FLOATING_POINT);
            // Work-items are the SIMD lanes, so short vectors gain nothing.
            case Cl.DEVICE_PREFERRED_VECTOR_WIDTH_CHAR,
                    Cl.DEVICE_PREFERRED_VECTOR_WIDTH_SHORT,
                    Cl.DEVICE_PREFERRED_VECTOR_WIDTH_INT,
                    Cl.DEVICE_PREFERRED_VECTOR_WIDTH_LONG,
                    Cl.DEVICE_PREFERRED_VECTOR_WIDTH_HALF,
                    Cl.DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT,
                    Cl.DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE,
                    Cl.DEVICE_NATIVE_VECTOR_WIDTH_CHAR,
                    Cl.DEVICE_NATIVE_VECTOR_WIDTH_SHORT,
                    Cl.DEVICE_NATIVE_VECTOR_WIDTH_INT,
                    Cl.DEVICE_NATIVE_VECTOR_WIDTH_LONG,
                    Cl.DEVICE_NATIVE_VECTOR_WIDTH_HALF,
                    Cl.DEVICE_NATIVE_VECTOR_WIDTH_FLOAT,
                    Cl.DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE -> integers(1);
            default -> absent(query);
        };
    }

    private static byte[] absent(int query) {
        return switch (query) {
            case Cl.DEVICE_ERROR_CORRECTION_SUPPORT,
                    Cl.DEVICE_PARTITION_MAX_SUB_DEVICES,
                    Cl.DEVICE_PREFERRED_PLATFORM_ATOMIC_ALIGNMENT,
                    Cl.DEVICE_PREFERRED_GLOBAL_ATOMIC_ALIGNMENT,
                    Cl.DEVICE_PREFERRED_LOCAL_ATOMIC_ALIGNMENT -> integers(0);
            case Cl.DEVICE_PARENT_DEVICE,
                    Cl.DEVICE_PARTITION_PROPERTIES,
                    Cl.DEVICE_PARTITION_AFFINITY_DOMAIN,
                    Cl.DEVICE_PARTITION_TYPE -> words(0);
            case Cl.DEVICE_IL_VERSION -> text("");
            case Cl.DEVICE_ILS_WITH_VERSION -> words();
            default -> LanguageFeatureQueries.answer(query);
        };
    }

    private static List<String> extensions(Device device) {
        List<String> names = new ArrayList<>(device.extensions());
        names.add(Platform.ICD_EXTENSION);
        return names;
    }
}

package org.cruller.icd;

import static org.cruller.icd.Info.flag;
import static org.cruller.icd.Info.integers;
import static org.cruller.icd.Info.text;
import static org.cruller.icd.Info.words;

import java.util.List;
import org.cruller.backend.gen9.zebin.Gen9Mode;
import org.jspecify.annotations.Nullable;

/** The answers that differ when the device runs real Gen9 code, which has none of OpenCL 2.0's features here. */
final class Gen9Queries {
    private Gen9Queries() {}

    /** Null for a query whose answer is the usual one. */
    static byte @Nullable [] answer(int query) {
        return switch (query) {
            case Cl.DEVICE_OPENCL_C_VERSION -> text("OpenCL C 1.2 ");
            case Cl.DEVICE_OPENCL_C_ALL_VERSIONS -> Info.namedVersions(List.of("OpenCL C"), Gen9Mode.LANGUAGE_VERSIONS);
            case Cl.DEVICE_OPENCL_C_FEATURES -> Info.namedVersions(Gen9Mode.FEATURES, List.of("3.0"));
            case Cl.DEVICE_LINKER_AVAILABLE,
                    Cl.DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT,
                    Cl.DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS,
                    Cl.DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT,
                    Cl.DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT,
                    Cl.DEVICE_PIPE_SUPPORT -> flag(false);
            case Cl.DEVICE_MAX_NUM_SUB_GROUPS,
                    Cl.DEVICE_MAX_READ_WRITE_IMAGE_ARGS,
                    Cl.DEVICE_IMAGE_PITCH_ALIGNMENT,
                    Cl.DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT,
                    Cl.DEVICE_MAX_PIPE_ARGS,
                    Cl.DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS,
                    Cl.DEVICE_PIPE_MAX_PACKET_SIZE,
                    Cl.DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE,
                    Cl.DEVICE_QUEUE_ON_DEVICE_MAX_SIZE,
                    Cl.DEVICE_MAX_ON_DEVICE_QUEUES,
                    Cl.DEVICE_MAX_ON_DEVICE_EVENTS -> integers(0);
            case Cl.DEVICE_SVM_CAPABILITIES,
                    Cl.DEVICE_MAX_GLOBAL_VARIABLE_SIZE,
                    Cl.DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE,
                    Cl.DEVICE_DEVICE_ENQUEUE_CAPABILITIES,
                    Cl.DEVICE_QUEUE_ON_DEVICE_PROPERTIES -> words(0);
            case Cl.DEVICE_ATOMIC_MEMORY_CAPABILITIES ->
                words(Cl.DEVICE_ATOMIC_ORDER_RELAXED | Cl.DEVICE_ATOMIC_SCOPE_WORK_GROUP);
            case Cl.DEVICE_ATOMIC_FENCE_CAPABILITIES ->
                words(Cl.DEVICE_ATOMIC_ORDER_RELAXED
                        | Cl.DEVICE_ATOMIC_ORDER_ACQ_REL
                        | Cl.DEVICE_ATOMIC_SCOPE_WORK_GROUP);
            case Cl.DEVICE_BUILT_IN_KERNELS -> text("");
            case Cl.DEVICE_BUILT_IN_KERNELS_WITH_VERSION -> words();
            default -> null;
        };
    }
}

package org.cruller.icd;

import static org.cruller.icd.Info.flag;
import static org.cruller.icd.Info.integers;
import static org.cruller.icd.Info.words;

import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.abi.ProgramVariables;
import org.cruller.runtime.DeviceQueue;
import org.cruller.runtime.Pipe;

/** What the device says of the features that came with OpenCL C 2.0. */
final class LanguageFeatureQueries {
    private static final int ALL_ORDERS_AND_SCOPES = Cl.DEVICE_ATOMIC_ORDER_RELAXED
            | Cl.DEVICE_ATOMIC_ORDER_ACQ_REL
            | Cl.DEVICE_ATOMIC_ORDER_SEQ_CST
            | Cl.DEVICE_ATOMIC_SCOPE_WORK_GROUP
            | Cl.DEVICE_ATOMIC_SCOPE_DEVICE
            | Cl.DEVICE_ATOMIC_SCOPE_ALL_DEVICES;

    // None of these is a limit: a pipe is bound like a buffer, and reservations and queues take no room.
    private static final int PIPE_ARGUMENTS = 16;
    private static final int RESERVATIONS = 16;
    private static final int DEVICE_QUEUES = 16;

    private LanguageFeatureQueries() {}

    static byte[] answer(int query) {
        return switch (query) {
            case Cl.DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT, Cl.DEVICE_PIPE_SUPPORT -> flag(true);
            case Cl.DEVICE_ATOMIC_MEMORY_CAPABILITIES -> words(ALL_ORDERS_AND_SCOPES);
            case Cl.DEVICE_ATOMIC_FENCE_CAPABILITIES -> words(ALL_ORDERS_AND_SCOPES | Cl.DEVICE_ATOMIC_SCOPE_WORK_ITEM);
            case Cl.DEVICE_MAX_GLOBAL_VARIABLE_SIZE -> words(KernelInfo.MAX_CONSTANT_BYTES);
            case Cl.DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE -> words(ProgramVariables.MAX_BYTES);
            case Cl.DEVICE_MAX_PIPE_ARGS -> integers(PIPE_ARGUMENTS);
            case Cl.DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS -> integers(RESERVATIONS);
            case Cl.DEVICE_PIPE_MAX_PACKET_SIZE -> integers(Pipe.MAX_PACKET_BYTES);
            case Cl.DEVICE_DEVICE_ENQUEUE_CAPABILITIES ->
                words(Cl.DEVICE_QUEUE_SUPPORTED | Cl.DEVICE_QUEUE_REPLACEABLE_DEFAULT);
            case Cl.DEVICE_QUEUE_ON_DEVICE_PROPERTIES -> words(QueueCalls.HOST_BITS);
            case Cl.DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE -> integers(DeviceQueue.PREFERRED_BYTES);
            case Cl.DEVICE_QUEUE_ON_DEVICE_MAX_SIZE -> integers(DeviceQueue.MAX_BYTES);
            case Cl.DEVICE_MAX_ON_DEVICE_QUEUES -> integers(DEVICE_QUEUES);
            case Cl.DEVICE_MAX_ON_DEVICE_EVENTS -> integers(DeviceQueue.MAX_EVENTS);
            default -> throw Info.unknown(query);
        };
    }
}

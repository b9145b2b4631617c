package org.cruller.icd;

import static org.cruller.icd.Info.flag;
import static org.cruller.icd.Info.integers;
import static org.cruller.icd.Info.words;

/** What the device says of the features that came with OpenCL C 2.0. */
final class LanguageFeatureQueries {
    private static final int ALL_ORDERS_AND_SCOPES = Cl.DEVICE_ATOMIC_ORDER_RELAXED
            | Cl.DEVICE_ATOMIC_ORDER_ACQ_REL
            | Cl.DEVICE_ATOMIC_ORDER_SEQ_CST
            | Cl.DEVICE_ATOMIC_SCOPE_WORK_GROUP
            | Cl.DEVICE_ATOMIC_SCOPE_DEVICE
            | Cl.DEVICE_ATOMIC_SCOPE_ALL_DEVICES;

    private LanguageFeatureQueries() {}

    static byte[] answer(int query) {
        return switch (query) {
            case Cl.DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT -> flag(true);
            case Cl.DEVICE_ATOMIC_MEMORY_CAPABILITIES -> words(ALL_ORDERS_AND_SCOPES);
            case Cl.DEVICE_ATOMIC_FENCE_CAPABILITIES -> words(ALL_ORDERS_AND_SCOPES | Cl.DEVICE_ATOMIC_SCOPE_WORK_ITEM);
            case Cl.DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE,
                    Cl.DEVICE_QUEUE_ON_DEVICE_MAX_SIZE,
                    Cl.DEVICE_MAX_ON_DEVICE_QUEUES,
                    Cl.DEVICE_MAX_ON_DEVICE_EVENTS,
                    Cl.DEVICE_PIPE_SUPPORT,
                    Cl.DEVICE_MAX_PIPE_ARGS,
                    Cl.DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS,
                    Cl.DEVICE_PIPE_MAX_PACKET_SIZE -> integers(0);
            case Cl.DEVICE_MAX_GLOBAL_VARIABLE_SIZE,
                    Cl.DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE,
                    Cl.DEVICE_QUEUE_ON_DEVICE_PROPERTIES,
                    Cl.DEVICE_DEVICE_ENQUEUE_CAPABILITIES -> words(0);
            default -> throw Info.unknown(query);
        };
    }
}

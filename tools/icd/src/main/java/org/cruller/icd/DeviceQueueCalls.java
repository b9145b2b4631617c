package org.cruller.icd;

import static org.cruller.icd.Info.handle;
import static org.cruller.icd.Info.integers;
import static org.cruller.icd.Info.words;

import org.cruller.runtime.CommandQueue;
import org.cruller.runtime.Context;
import org.cruller.runtime.DeviceQueue;
import org.cruller.runtime.ErrorCode;
import org.cruller.runtime.OpenClException;

/** The entry points of a {@code cl_command_queue} that is on the device. */
final class DeviceQueueCalls {
    private DeviceQueueCalls() {}

    static void create(Call call, Context context, long[] properties) {
        long bits = PropertyList.value(properties, Cl.QUEUE_PROPERTIES, 0);
        if ((bits & Cl.QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0) {
            throw Call.invalidValue("A queue on the device must be out of order");
        }
        int bytes = Math.clamp(
                PropertyList.value(properties, Cl.QUEUE_SIZE, DeviceQueue.PREFERRED_BYTES), 0, Integer.MAX_VALUE);
        CommandQueue.Property[] kinds = QueueCalls.properties(bits & QueueCalls.HOST_BITS);
        DeviceQueue queue = (bits & Cl.QUEUE_ON_DEVICE_DEFAULT) == 0
                ? context.deviceQueues().create(bytes, kinds)
                : context.deviceQueues().createDefault(bytes, kinds);
        if (Handles.of(queue) == 0) {
            call.giveObject(queue, properties);
        } else {
            call.givePointer(Handles.of(queue));
        }
    }

    static void setDefault(Call call) {
        Context context = call.context();
        call.device();
        DeviceQueue queue = call.find(call.word(), DeviceQueue.class, ErrorCode.INVALID_COMMAND_QUEUE);
        if (queue.context() != context) {
            throw new OpenClException(ErrorCode.INVALID_COMMAND_QUEUE, "The queue belongs to another context");
        }
        queue.makeDefault();
    }

    static void getInfo(Call call, DeviceQueue queue) {
        int query = call.integer();
        long[] properties = Handles.propertiesOf(queue);
        call.giveInfo(
                switch (query) {
                    case Cl.QUEUE_CONTEXT -> handle(queue.context());
                    case Cl.QUEUE_DEVICE -> words(call.callee().deviceHandle());
                    case Cl.QUEUE_REFERENCE_COUNT -> integers(queue.referenceCount());
                    case Cl.QUEUE_PROPERTIES -> words(PropertyList.value(properties, Cl.QUEUE_PROPERTIES, 0));
                    case Cl.QUEUE_PROPERTIES_ARRAY -> words(properties);
                    case Cl.QUEUE_DEVICE_DEFAULT ->
                        handle(queue.context().deviceQueues().defaultQueue());
                    case Cl.QUEUE_SIZE -> integers(queue.bytes());
                    default -> throw Info.unknown(query);
                });
    }
}

package org.cruller.icd;

import static org.cruller.icd.Info.handle;
import static org.cruller.icd.Info.integers;
import static org.cruller.icd.Info.words;

import java.util.ArrayList;
import java.util.List;
import org.cruller.runtime.CommandQueue;
import org.cruller.runtime.Context;
import org.cruller.runtime.DeviceQueue;
import org.cruller.runtime.ErrorCode;
import org.cruller.runtime.OpenClException;
import org.cruller.runtime.Resource;

/** The entry points of {@code cl_command_queue}, and the commands that only order others. */
final class QueueCalls {
    static final long HOST_BITS = Cl.QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE | Cl.QUEUE_PROFILING_ENABLE;
    private static final long KNOWN_BITS = HOST_BITS | Cl.QUEUE_ON_DEVICE | Cl.QUEUE_ON_DEVICE_DEFAULT;

    private QueueCalls() {}

    static void create(Call call) {
        Context context = call.context();
        call.device();
        call.giveObject(context.createQueue(properties(call.word())));
    }

    static void createWithProperties(Call call) {
        Context context = call.context();
        call.device();
        long[] properties = PropertyList.read(call.word(), ErrorCode.INVALID_VALUE, Cl.QUEUE_PROPERTIES, Cl.QUEUE_SIZE);
        long bits = PropertyList.value(properties, Cl.QUEUE_PROPERTIES, 0);
        if (PropertyList.value(properties, Cl.QUEUE_SIZE, 0) != 0 && (bits & Cl.QUEUE_ON_DEVICE) == 0) {
            throw Call.invalidValue("Only a queue on the device has a size");
        }
        if ((bits & Cl.QUEUE_ON_DEVICE) != 0 && (bits & ~KNOWN_BITS) == 0) {
            DeviceQueueCalls.create(call, context, properties);
        } else {
            call.giveObject(context.createQueue(properties(bits)), properties);
        }
    }

    static void getInfo(Call call) {
        Resource any = call.anyQueue();
        if (!(any instanceof CommandQueue queue)) {
            DeviceQueueCalls.getInfo(call, (DeviceQueue) any);
            return;
        }
        int query = call.integer();
        call.giveInfo(
                switch (query) {
                    case Cl.QUEUE_CONTEXT -> handle(queue.context());
                    case Cl.QUEUE_DEVICE -> words(call.callee().deviceHandle());
                    case Cl.QUEUE_REFERENCE_COUNT -> integers(queue.referenceCount());
                    case Cl.QUEUE_PROPERTIES -> words(bitsOf(queue));
                    case Cl.QUEUE_PROPERTIES_ARRAY -> words(Handles.propertiesOf(queue));
                    case Cl.QUEUE_DEVICE_DEFAULT ->
                        handle(queue.context().deviceQueues().defaultQueue());
                    case Cl.QUEUE_SIZE ->
                        throw new OpenClException(
                                ErrorCode.INVALID_COMMAND_QUEUE, "Only a queue on the device has a size");
                    default -> throw Info.unknown(query);
                });
    }

    static void enqueueMarker(Call call) {
        CommandQueue queue = call.queue();
        long place = call.pointer("The place for the event");
        Host.setWord(place, 0, call.callee().handles().add(queue.enqueueMarker(), PropertyList.NONE));
    }

    static void setProperty(Call call) {
        CommandQueue queue = call.queue();
        CommandQueue.Property[] properties = properties(call.word());
        boolean enabled = call.flag();
        Host.offerWord(call.word(), bitsOf(queue));
        for (CommandQueue.Property property : properties) {
            queue.set(property, enabled);
        }
    }

    private static long bitsOf(CommandQueue queue) {
        return (queue.isProfiling() ? Cl.QUEUE_PROFILING_ENABLE : 0)
                | (queue.isOutOfOrder() ? Cl.QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE : 0);
    }

    static CommandQueue.Property[] properties(long bits) {
        if ((bits & ~HOST_BITS) != 0) {
            throw Call.invalidValue(
                    "A queue on the host cannot have the properties 0x" + Long.toHexString(bits & ~HOST_BITS));
        }
        List<CommandQueue.Property> properties = new ArrayList<>();
        if ((bits & Cl.QUEUE_PROFILING_ENABLE) != 0) {
            properties.add(CommandQueue.Property.PROFILING);
        }
        if ((bits & Cl.QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0) {
            properties.add(CommandQueue.Property.OUT_OF_ORDER);
        }
        return properties.toArray(new CommandQueue.Property[0]);
    }
}

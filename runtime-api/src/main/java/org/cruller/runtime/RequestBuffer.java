package org.cruller.runtime;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.cruller.backend.abi.EnqueueLayout;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.runtime.driver.Gpgpu;
import org.jspecify.annotations.Nullable;

/**
 * Where one ND-range and its descendants leave their device-side enqueues. The storage is the host queue's, since a queue
 * flushes no launch before the descendants of the last have ended; the settings are frozen at enqueue.
 */
final class RequestBuffer extends Resource {
    private static final int FIRST = EnqueueLayout.REQUESTS.value();

    private final Buffer storage;
    private final int room;
    private final long defaultQueue;
    private final boolean namesCauses;
    private final boolean profiling;

    RequestBuffer(CommandQueue queue, String buildOptions) {
        DeviceQueues queues = queue.context().deviceQueues();
        DeviceQueue byDefault = queues.defaultQueue();
        defaultQueue = byDefault == null ? 0 : byDefault.number();
        room = queues.room();
        namesCauses = buildOptions.contains("-g")
                && List.of(buildOptions.split("\\s+")).contains("-g");
        profiling = queues.anyIsProfiling();
        storage = queue.holdRequestStorage(FIRST + room);
    }

    /** Whether the commands that have events are timed. */
    boolean isProfiling() {
        return profiling;
    }

    void bind(Gpgpu gpgpu, int bti) {
        gpgpu.bindBuffer(bti, storage.storage(), 0, FIRST + room);
    }

    /** Forgets all that earlier launches left, before the first piece is flushed. */
    void reset() {
        MemorySegment bytes = storage.bytes();
        bytes.set(JAVA_LONG, EnqueueLayout.LIMIT.value(), FIRST + room);
        bytes.set(JAVA_LONG, EnqueueLayout.DEFAULT_QUEUE.value(), defaultQueue);
        bytes.set(JAVA_INT, EnqueueLayout.NAMES_CAUSES.value(), namesCauses ? 1 : 0);
        bytes.set(JAVA_INT, EnqueueLayout.REFUSAL.value(), 0);
        empty(bytes);
        events().clear();
    }

    DeviceEvents events() {
        return new DeviceEvents(storage.bytes());
    }

    /** Takes out the requests of the launch that has just ended. */
    List<EnqueueRequest> drain(List<KernelInfo> blocks) {
        MemorySegment bytes = storage.bytes();
        long end = Math.min(
                bytes.get(JAVA_LONG, EnqueueLayout.NEXT.value()),
                bytes.get(JAVA_LONG, EnqueueLayout.FIRST_REFUSED.value()));
        List<EnqueueRequest> requests = new ArrayList<>();
        for (long start = FIRST; start < end; start += requests.getLast().length()) {
            requests.add(EnqueueRequest.read(bytes, start, blocks));
        }
        empty(bytes);
        return requests;
    }

    /** Why an enqueue has failed since {@link #reset}, if one has. */
    @Nullable
    String refusal() {
        // The values of OpenCL C's CLK_ constants.
        return switch (storage.bytes().get(JAVA_INT, EnqueueLayout.REFUSAL.value())) {
            case 0 -> null;
            case -5 -> "its local arguments take more than " + KernelInfo.MAX_LOCAL_BYTES + " bytes";
            case -51 -> "a local argument has no bytes";
            case -57 -> "its wait list is missing, or holds an event that is not valid";
            case -100 -> "too many events are in use";
            case -102 -> defaultQueue == 0 ? "the context has no default device queue" : "its queue is null";
            case -160 -> "its local size is 0 or above " + KernelInfo.MAX_GROUP_SIZE;
            default -> "the device queue's " + room + " bytes are full";
        };
    }

    private static void empty(MemorySegment bytes) {
        bytes.set(JAVA_LONG, EnqueueLayout.NEXT.value(), FIRST);
        bytes.set(JAVA_LONG, EnqueueLayout.FIRST_REFUSED.value(), Long.MAX_VALUE);
    }

    @Override
    ErrorCode invalidCode() {
        return ErrorCode.INVALID_DEVICE_QUEUE;
    }

    @Override
    Resource owner() {
        return storage;
    }
}

package org.cruller.runtime;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A context's queues on the device, and which of them is the default. */
public final class DeviceQueues {
    private final Context context;
    private final List<DeviceQueue> live = new ArrayList<>();
    private @Nullable DeviceQueue defaultQueue;
    private long made;

    DeviceQueues(Context context) {
        this.context = context;
    }

    /** Makes a queue with room for that many bytes of requests from one launch. */
    public synchronized DeviceQueue create(int bytes, CommandQueue.Property... properties) {
        context.checkUsable();
        if (bytes < 1 || bytes > DeviceQueue.MAX_BYTES) {
            throw new OpenClException(
                    ErrorCode.INVALID_VALUE,
                    "A device queue has from 1 to " + DeviceQueue.MAX_BYTES + " bytes, not "
                            + Integer.toUnsignedString(bytes));
        }
        live.add(
                new DeviceQueue(context, bytes, List.of(properties).contains(CommandQueue.Property.PROFILING), ++made));
        return live.getLast();
    }

    /** Gives a new reference to the default queue. If there is none, it is made as by {@link #create}. */
    public synchronized DeviceQueue createDefault(int bytes, CommandQueue.Property... properties) {
        if (defaultQueue == null || defaultQueue.isDestroyed()) {
            defaultQueue = create(bytes, properties);
        } else {
            defaultQueue.retain();
        }
        return defaultQueue;
    }

    public synchronized @Nullable DeviceQueue defaultQueue() {
        return defaultQueue;
    }

    /** A launch keeps its requests for all queues together, so it gets the room of the largest. */
    synchronized int room() {
        int bytes = 0;
        for (DeviceQueue queue : live) {
            bytes = Math.max(bytes, queue.bytes());
        }
        return bytes;
    }

    synchronized boolean anyIsProfiling() {
        for (DeviceQueue queue : live) {
            if (queue.isProfiling()) {
                return true;
            }
        }
        return false;
    }

    synchronized void setDefault(DeviceQueue queue) {
        defaultQueue = queue;
    }

    synchronized void remove(DeviceQueue queue) {
        live.remove(queue);
        if (defaultQueue == queue) {
            defaultQueue = null;
        }
    }
}

package org.cruller.runtime;

import java.util.List;

/** Makes a queue's commands, and hands each to the {@link Timeline} or, if it is out of order and must wait, to the {@link Backlog}. */
final class Submitter {
    private final CommandQueue queue;
    private final Context context;
    private final Timeline timeline;

    Submitter(CommandQueue queue, Context context, Timeline timeline) {
        this.queue = queue;
        this.context = context;
        this.timeline = timeline;
    }

    Event launch(CommandType type, Kernel kernel, NdRange range, Event[] waitFor) {
        context.checkSame(kernel.context(), "The kernel");
        long queuedAt = begin(waitFor);
        List<? extends EnqueueData> pieces;
        try {
            pieces = kernel.prepare(
                    queue,
                    range,
                    queue.isProfiling() || context.device().listeners().observeLaunches());
        } catch (Throwable e) {
            queue.drop();
            throw e;
        }
        Command command = new Command(queue, type, pieces.getFirst(), waitFor, queuedAt, null);
        for (int i = 1; i < pieces.size(); i++) {
            queue.hold();
            command = new Command(queue, type, pieces.get(i), waitFor, queuedAt, command);
        }
        add(command, false);
        return command;
    }

    Event submit(CommandType type, EnqueueData data, boolean blocking, Event[] waitFor) {
        long queuedAt = begin(waitFor);
        try {
            Resource.holdAll(data.uses());
        } catch (OpenClException e) {
            queue.drop();
            throw e;
        }
        Command command = new Command(queue, type, data, waitFor, queuedAt, null);
        add(command, blocking);
        if (blocking) {
            command.awaitStatus();
            OpenClException failure = command.failure();
            if (failure != null) {
                throw failure;
            }
            timeline.throwUnreported();
        }
        return command;
    }

    Mapping map(CommandType type, Place.OnDevice place, boolean blocking, MapAccess access, Event[] waitFor) {
        Memory memory = place.memory();
        MappedRange range = memory.addMapping(access, place.box());
        try {
            Event event = submit(type, range.onMap(), blocking, waitFor);
            return memory instanceof Image image
                    ? new Mapping(
                            memory,
                            range.bytes(),
                            image.shape().rowPitch(),
                            image.shape().slicePitch(),
                            event)
                    : new Mapping(memory, range.bytes(), 0, 0, event);
        } catch (OpenClException e) {
            memory.removeMapping(range.bytes().address());
            throw e;
        }
    }

    Event unmap(Memory memory, long address, Event[] waitFor) {
        memory.checkUsableIn(context);
        checkUsable(waitFor);
        return submit(
                CommandType.UNMAP_MEM_OBJECT, memory.removeMapping(address).onUnmap(), false, waitFor);
    }

    private void add(Command command, boolean callerWaits) {
        if (!queue.isOutOfOrder() || !context.device().scheduler().backlog().park(command)) {
            timeline.add(command, callerWaits);
            if (context.device().isRepeatable()) {
                command.advance(true);
            }
        }
    }

    /** Checks what all commands have in common, holds the queue for one, and gives its time of enqueue. */
    private long begin(Event[] waitFor) {
        checkUsable(waitFor);
        long queuedAt = queue.isProfiling() ? context.device().timestamp() : 0;
        queue.hold();
        return queuedAt;
    }

    private void checkUsable(Event[] waitFor) {
        queue.checkAlive();
        context.device().checkOpen();
        for (Event event : waitFor) {
            if (event.isDestroyed()) {
                throw new OpenClException(
                        ErrorCode.INVALID_EVENT_WAIT_LIST, "An event in the wait list has been released");
            }
            context.checkSame(event.context(), "An event in the wait list");
        }
    }
}

package org.cruller.runtime;

import java.lang.foreign.MemorySegment;
import java.util.List;
import org.cruller.backend.abi.Size3;
import org.cruller.runtime.EnqueueData.Marker;
import org.jspecify.annotations.Nullable;

/**
 * Runs commands in order, unless it is {@link Property#OUT_OF_ORDER}. The {@code enqueue} methods are OpenCL's: each takes the events to wait for and gives the
 * command's own. Commands make progress by themselves, so there is no flush.
 *
 * <p>If the device fails to run a command, and the program has not seen that by waiting for its event, the next
 * {@link #finish} or blocking command throws the failure.
 *
 * <p>The last release waits for the queue's commands, but not for those that a user event holds back.
 */
public final class CommandQueue extends Resource {
    /** What a queue may be asked for. */
    public enum Property {
        /** Events have {@link Event#profilingTimes}. */
        PROFILING,
        /** Only wait lists, markers and barriers order commands, so one that must wait holds up no other. */
        OUT_OF_ORDER
    }

    private final Context context;

    private final Timeline timeline;
    private final Transfers transfers;
    private final Submitter submitter;
    private volatile boolean profiling;
    private volatile boolean outOfOrder;
    private @Nullable Buffer requestStorage;

    CommandQueue(Context context, List<Property> properties) {
        if (properties.contains(Property.OUT_OF_ORDER)) {
            askForShuffle(context.device());
        }
        context.hold();
        this.context = context;
        this.profiling = properties.contains(Property.PROFILING);
        this.outOfOrder = properties.contains(Property.OUT_OF_ORDER);
        this.timeline = new Timeline(context.device().scheduler());
        this.transfers = new Transfers(context);
        this.submitter = new Submitter(this, context, timeline);
        context.device().scheduler().add(timeline);
    }

    public Context context() {
        return context;
    }

    public boolean isProfiling() {
        return profiling;
    }

    public boolean isOutOfOrder() {
        return outOfOrder;
    }

    /** Turns a property on or off for later commands. A change of order first waits for the earlier ones. */
    public void set(Property property, boolean enabled) {
        checkAlive();
        if (property == Property.PROFILING) {
            profiling = enabled;
        } else if (outOfOrder != enabled) {
            finish();
            if (enabled) {
                askForShuffle(context.device());
            }
            outOfOrder = enabled;
        }
    }

    /** The commands that name shared virtual memory by address. */
    public SharedCommands shared() {
        return new SharedCommands(submitter, transfers);
    }

    /** Waits for all the commands enqueued so far. */
    public void finish() {
        checkAlive();
        if (outOfOrder) {
            for (Command parked : context.device().scheduler().backlog().of(this)) {
                context.device().scheduler().await(parked);
            }
        }
        Command last = timeline.last();
        if (last != null) {
            context.device().scheduler().await(last);
        }
        timeline.throwUnreported();
    }

    /** Launches a kernel with its arguments as they are now. */
    public Event enqueue(Kernel kernel, NdRange range, Event... waitFor) {
        return submitter.launch(CommandType.NDRANGE_KERNEL, kernel, range, waitFor);
    }

    /** Launches one work-item. */
    public Event enqueueTask(Kernel kernel, Event... waitFor) {
        return submitter.launch(CommandType.TASK, kernel, NdRange.of(1).withLocal(1), waitFor);
    }

    public Event enqueueMarker(Event... waitFor) {
        return submitter.submit(CommandType.MARKER, Marker.PLAIN, false, waitFor);
    }

    public Event enqueueBarrier(Event... waitFor) {
        return submitter.submit(CommandType.BARRIER, Marker.PLAIN, false, waitFor);
    }

    /** Fills {@code destination} from the start of a buffer, and waits. So do the forms for arrays. */
    public void read(Buffer buffer, MemorySegment destination) {
        enqueueRead(buffer, true, 0, destination);
    }

    public void read(Buffer buffer, byte[] destination) {
        read(buffer, MemorySegment.ofArray(destination));
    }

    public void read(Buffer buffer, int[] destination) {
        read(buffer, MemorySegment.ofArray(destination));
    }

    public void read(Buffer buffer, long[] destination) {
        read(buffer, MemorySegment.ofArray(destination));
    }

    public void read(Buffer buffer, float[] destination) {
        read(buffer, MemorySegment.ofArray(destination));
    }

    public void read(Buffer buffer, double[] destination) {
        read(buffer, MemorySegment.ofArray(destination));
    }

    /** Copies {@code source} to the start of a buffer, and waits. So do the forms for arrays. */
    public void write(Buffer buffer, MemorySegment source) {
        enqueueWrite(buffer, true, 0, source);
    }

    public void write(Buffer buffer, byte[] source) {
        write(buffer, MemorySegment.ofArray(source));
    }

    public void write(Buffer buffer, int[] source) {
        write(buffer, MemorySegment.ofArray(source));
    }

    public void write(Buffer buffer, long[] source) {
        write(buffer, MemorySegment.ofArray(source));
    }

    public void write(Buffer buffer, float[] source) {
        write(buffer, MemorySegment.ofArray(source));
    }

    public void write(Buffer buffer, double[] source) {
        write(buffer, MemorySegment.ofArray(source));
    }

    /** Copies from {@code offset} until {@code host} is full. */
    public Event enqueueRead(Buffer buffer, boolean blocking, long offset, MemorySegment host, Event... waitFor) {
        return submitter.submit(
                CommandType.READ_BUFFER, transfers.read(buffer, offset, host, blocking), blocking, waitFor);
    }

    /** Copies all of {@code host} to {@code offset}. */
    public Event enqueueWrite(Buffer buffer, boolean blocking, long offset, MemorySegment host, Event... waitFor) {
        return submitter.submit(
                CommandType.WRITE_BUFFER, transfers.write(buffer, offset, host, blocking), blocking, waitFor);
    }

    public Event enqueueCopy(
            Buffer source, Buffer target, long sourceOffset, long targetOffset, long size, Event... waitFor) {
        Transfer copy = transfers.copy(
                transfers.nonEmptyRange(source, sourceOffset, size), transfers.range(target, targetOffset, size));
        return submitter.submit(CommandType.COPY_BUFFER, copy, false, waitFor);
    }

    /** Repeats {@code pattern}, which is copied before the call returns. */
    public Event enqueueFill(Buffer buffer, MemorySegment pattern, long offset, long size, Event... waitFor) {
        return submitter.submit(CommandType.FILL_BUFFER, transfers.fill(buffer, pattern, offset, size), false, waitFor);
    }

    /** Reads a {@code region} of bytes, rows and slices. */
    public Event enqueueReadRect(
            Buffer buffer,
            boolean blocking,
            Window from,
            Window to,
            Size3 region,
            MemorySegment host,
            Event... waitFor) {
        Transfer read = transfers.read(
                transfers.rectangle(buffer, from, region), host, Transfers.checkWholeRows(to, region), blocking);
        return submitter.submit(CommandType.READ_BUFFER_RECT, read, blocking, waitFor);
    }

    /** Writes a {@code region} of bytes, rows and slices. As in OpenCL, the buffer's window comes first. */
    public Event enqueueWriteRect(
            Buffer buffer,
            boolean blocking,
            Window to,
            Window from,
            Size3 region,
            MemorySegment host,
            Event... waitFor) {
        Transfer write = transfers.write(
                transfers.rectangle(buffer, to, region), host, Transfers.checkWholeRows(from, region), blocking);
        return submitter.submit(CommandType.WRITE_BUFFER_RECT, write, blocking, waitFor);
    }

    public Event enqueueCopyRect(Buffer source, Buffer target, Window from, Window to, Size3 region, Event... waitFor) {
        Transfer copy =
                transfers.copy(transfers.rectangle(source, from, region), transfers.rectangle(target, to, region));
        return submitter.submit(CommandType.COPY_BUFFER_RECT, copy, false, waitFor);
    }

    /** Reads a {@code region} of pixels into {@code host}, where {@code layout} places them. */
    public Event enqueueReadImage(
            Image image,
            boolean blocking,
            Size3 origin,
            Size3 region,
            Window layout,
            MemorySegment host,
            Event... waitFor) {
        Transfer read = transfers.read(transfers.pixels(image, origin, region), host, image.rowsOf(layout), blocking);
        return submitter.submit(CommandType.READ_IMAGE, read, blocking, waitFor);
    }

    /** Writes a {@code region} of pixels from {@code host}, where {@code layout} places them. */
    public Event enqueueWriteImage(
            Image image,
            boolean blocking,
            Size3 origin,
            Size3 region,
            Window layout,
            MemorySegment host,
            Event... waitFor) {
        Transfer write = transfers.write(transfers.pixels(image, origin, region), host, image.rowsOf(layout), blocking);
        return submitter.submit(CommandType.WRITE_IMAGE, write, blocking, waitFor);
    }

    public Event enqueueCopyImage(
            Image source, Image target, Size3 sourceOrigin, Size3 targetOrigin, Size3 region, Event... waitFor) {
        Transfer copy = transfers.copy(
                transfers.pixels(source, sourceOrigin, region), transfers.pixels(target, targetOrigin, region));
        return submitter.submit(CommandType.COPY_IMAGE, copy, false, waitFor);
    }

    public Event enqueueCopyImageToBuffer(
            Image source, Buffer target, Size3 origin, Size3 region, long offset, Event... waitFor) {
        Place.OnDevice pixels = transfers.pixels(source, origin, region);
        Transfer copy = transfers.copy(pixels, transfers.packed(target, offset, pixels));
        return submitter.submit(CommandType.COPY_IMAGE_TO_BUFFER, copy, false, waitFor);
    }

    public Event enqueueCopyBufferToImage(
            Buffer source, Image target, long offset, Size3 origin, Size3 region, Event... waitFor) {
        Place.OnDevice pixels = transfers.pixels(target, origin, region);
        Transfer copy = transfers.copy(transfers.packed(source, offset, pixels), pixels);
        return submitter.submit(CommandType.COPY_BUFFER_TO_IMAGE, copy, false, waitFor);
    }

    /** Fills pixels with a {@code color}: RGBA as floats, or as ints if the channels are integers; or one depth. */
    public Event enqueueFillImage(Image image, MemorySegment color, Size3 origin, Size3 region, Event... waitFor) {
        return submitter.submit(CommandType.FILL_IMAGE, transfers.fill(image, color, origin, region), false, waitFor);
    }

    public Mapping enqueueMap(
            Buffer buffer, boolean blocking, MapAccess access, long offset, long size, Event... waitFor) {
        return submitter.map(
                CommandType.MAP_BUFFER, transfers.nonEmptyRange(buffer, offset, size), blocking, access, waitFor);
    }

    public Mapping enqueueMapImage(
            Image image, boolean blocking, MapAccess access, Size3 origin, Size3 region, Event... waitFor) {
        return submitter.map(CommandType.MAP_IMAGE, transfers.pixels(image, origin, region), blocking, access, waitFor);
    }

    public Event enqueueUnmap(Mapping mapping, Event... waitFor) {
        return enqueueUnmap(mapping.memory(), mapping.address(), waitFor);
    }

    /** Ends the mapping whose bytes start at {@code address}. */
    public Event enqueueUnmap(Memory memory, long address, Event... waitFor) {
        return submitter.unmap(memory, address, waitFor);
    }

    /** Takes its turn and moves nothing, because the host and the device share memory. */
    public Event enqueueMigrate(List<? extends Memory> memories, Event... waitFor) {
        if (memories.isEmpty()) {
            throw new OpenClException(ErrorCode.INVALID_VALUE, "There is no memory object to migrate");
        }
        for (Memory memory : memories) {
            memory.checkUsableIn(context);
        }
        return submitter.submit(CommandType.MIGRATE_MEM_OBJECTS, new Marker(List.copyOf(memories)), false, waitFor);
    }

    /** Holds, for the caller, the storage that this queue's launches use in turn for their device-side enqueues. */
    synchronized Buffer holdRequestStorage(long bytes) {
        if (requestStorage == null || requestStorage.size() < bytes) {
            Buffer larger = context.createBuffer(bytes);
            closeRequestStorage();
            requestStorage = larger;
        }
        requestStorage.hold();
        return requestStorage;
    }

    private synchronized void closeRequestStorage() {
        if (requestStorage != null) {
            requestStorage.close();
        }
    }

    private static void askForShuffle(Device device) {
        device.scheduler().backlog().askForShuffle(device.driver());
    }

    Timeline timeline() {
        return timeline;
    }

    @Override
    ErrorCode invalidCode() {
        return ErrorCode.INVALID_COMMAND_QUEUE;
    }

    @Override
    Resource owner() {
        return context;
    }

    @Override
    void free() {
        closeRequestStorage();
        context.device().scheduler().remove(timeline);
    }

    @Override
    void releasedInUse() {
        // Programs count on this before they free a transfer's host memory, or exit with a kernel's text unprinted.
        if (outOfOrder) {
            context.device().scheduler().backlog().admitReady();
        }
        Command last = timeline.last();
        if (last != null) {
            last.advance(true);
        }
        if (timeline.watch()) {
            context.device().scheduler().wake(false);
        }
    }
}

package org.cruller.runtime;

import java.lang.foreign.MemorySegment;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.List;
import org.cruller.runtime.driver.Timestamps;

/**
 * Reduces the timestamp packets of kernels' events on the device, with the {@link BuiltInKernels}. The events are of
 * profiling queues in this queue's context, and each method first waits for them.
 */
public final class TimestampQuery implements AutoCloseable {
    /** Which clocks a result has. */
    public enum Clocks {
        BOTH,
        /** The device's clock stands in for the context's too. */
        GLOBAL_ONLY
    }

    private static final int WORDS_PER_EVENT = 3;
    private static final int WORDS_PER_PACKET = 4;
    private static final int DWORDS_PER_FIELD = Long.BYTES / Integer.BYTES;

    private final CommandQueue queue;
    private final Program program;

    /** The query's kernels run on this queue. */
    public TimestampQuery(CommandQueue queue) {
        this.queue = queue;
        this.program = queue.context().createBuiltInProgram(BuiltInKernels.NAMES);
    }

    /** One result for each event. */
    public List<KernelTimestamps> read(List<? extends Event> events, Clocks clocks) {
        awaitAll(events);
        LongBuffer words = LongBuffer.allocate(events.size() * KernelTimestamps.BYTES / Long.BYTES);
        try (Buffer results = queue.context().createBuffer(words.array());
                Buffer sources = upload(events);
                Kernel kernel = program.createKernel(BuiltInKernels.QUERY_TIMESTAMPS)) {
            kernel.setArguments(sources, results, flag(clocks));
            Event reduced = queue.enqueue(kernel, NdRange.of(events.size()));
            queue.enqueueRead(results, true, 0, MemorySegment.ofArray(words.array()), reduced);
        }
        List<KernelTimestamps> all = new ArrayList<>();
        while (words.hasRemaining()) {
            all.add(new KernelTimestamps(words.get(), words.get(), words.get(), words.get()));
        }
        return List.copyOf(all);
    }

    /** Enqueues the kernel that writes each event's result at its byte offset, rounded down to a multiple of 8. */
    public Event enqueue(List<? extends Event> events, Clocks clocks, Buffer results, long... offsets) {
        if (offsets.length != events.size()) {
            throw new OpenClException(
                    ErrorCode.INVALID_VALUE, events.size() + " events need as many offsets, not " + offsets.length);
        }
        for (long offset : offsets) {
            results.checkRange(offset & -Long.BYTES, KernelTimestamps.BYTES);
        }
        awaitAll(events);
        try (Buffer places = queue.context().createBuffer(offsets);
                Buffer sources = upload(events);
                Kernel kernel = program.createKernel(BuiltInKernels.QUERY_TIMESTAMPS_WITH_OFFSETS)) {
            kernel.setArguments(sources, results, places, flag(clocks));
            return queue.enqueue(kernel, NdRange.of(events.size()));
        }
    }

    @Override
    public void close() {
        program.close();
    }

    private void awaitAll(List<? extends Event> events) {
        for (Event event : events) {
            queue.context().checkSame(event.context(), "One of the events");
        }
        Event.awaitAll(events.toArray(new Event[0]));
    }

    /** The kernels' first argument, with the packets behind it. A batch's own memory is reused as soon as it ends. */
    private Buffer upload(List<? extends Event> events) {
        int firstPacket = events.size() * WORDS_PER_EVENT;
        int packetCount = 0;
        for (Event event : events) {
            packetCount += event.timestampPackets().size();
        }
        long[] words = new long[firstPacket + packetCount * WORDS_PER_PACKET];
        Buffer buffer = queue.context().createBuffer((long) words.length * Long.BYTES);
        LongBuffer descriptions = LongBuffer.wrap(words);
        LongBuffer packets = LongBuffer.wrap(words).position(firstPacket);
        for (Event event : events) {
            descriptions
                    .put(buffer.storage().gpuAddress() + (long) packets.position() * Long.BYTES)
                    .put(event.timestampPackets().size())
                    .put(DWORDS_PER_FIELD);
            for (Timestamps packet : event.timestampPackets()) {
                packets.put(packet.contextStart())
                        .put(packet.globalStart())
                        .put(packet.contextEnd())
                        .put(packet.globalEnd());
            }
        }
        try {
            buffer.storage().write(0, MemorySegment.ofArray(words));
            return buffer;
        } catch (RuntimeException e) {
            buffer.close();
            throw OpenClException.from("Uploading timestamp packets", e);
        }
    }

    private static int flag(Clocks clocks) {
        return clocks == Clocks.GLOBAL_ONLY ? 1 : 0;
    }
}

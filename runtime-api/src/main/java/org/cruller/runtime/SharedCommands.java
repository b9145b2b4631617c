package org.cruller.runtime;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/**
 * A queue's commands that name shared virtual memory by address. Each holds the {@linkplain Context#createSharedBuffer
 * shared buffers} that it uses. The host may use those at any time, so maps and migrations only take their turn.
 */
public final class SharedCommands {
    private final Submitter submitter;
    private final Transfers transfers;

    SharedCommands(Submitter submitter, Transfers transfers) {
        this.submitter = submitter;
        this.transfers = transfers;
    }

    /** Copies all of {@code source} to the start of {@code target}. Either may be shared or the host's own. */
    public Event enqueueCopy(boolean blocking, MemorySegment source, MemorySegment target, Event... waitFor) {
        long size = source.byteSize();
        if (target.byteSize() < size) {
            throw new OpenClException(ErrorCode.INVALID_VALUE, size + " bytes do not fit in " + target.byteSize());
        }
        if (source.asOverlappingSlice(target.asSlice(0, size)).isPresent()) {
            throw new OpenClException(ErrorCode.MEM_COPY_OVERLAP, "The source and the destination overlap");
        }
        Transfer copy = new Transfer.Copy(
                anywhere(HostMemory.source(source, blocking), size),
                anywhere(HostMemory.destination(target, blocking), size));
        return submitter.submit(CommandType.SVM_MEMCPY, copy, blocking, waitFor);
    }

    /** Repeats {@code pattern}, which is copied before the call returns. */
    public Event enqueueFill(long address, long size, MemorySegment pattern, Event... waitFor) {
        Buffer buffer = bufferOf(address, size);
        Transfer fill = transfers.fill(buffer, pattern, address - buffer.sharedAddress(), size);
        return submitter.submit(CommandType.SVM_MEMFILL, fill, false, waitFor);
    }

    public Event enqueueMap(boolean blocking, long address, long size, Event... waitFor) {
        if (size == 0) {
            throw new OpenClException(ErrorCode.INVALID_VALUE, "The size is 0");
        }
        return submitter.submit(
                CommandType.SVM_MAP, new EnqueueData.Marker(List.of(bufferOf(address, size))), blocking, waitFor);
    }

    public Event enqueueUnmap(long address, Event... waitFor) {
        return submitter.submit(
                CommandType.SVM_UNMAP, new EnqueueData.Marker(List.of(bufferOf(address, 0))), false, waitFor);
    }

    /** Migrates {@code sizes[i]} bytes at each of the addresses. */
    public Event enqueueMigrate(long[] addresses, long[] sizes, Event... waitFor) {
        if (addresses.length == 0 || sizes.length != addresses.length) {
            throw new OpenClException(ErrorCode.INVALID_VALUE, "A migration needs addresses, and a size for each");
        }
        List<Buffer> buffers = new ArrayList<>();
        for (int i = 0; i < addresses.length; i++) {
            buffers.add(bufferOf(addresses[i], sizes[i]));
        }
        return submitter.submit(CommandType.SVM_MIGRATE_MEM, new EnqueueData.Marker(buffers), false, waitFor);
    }

    /** Runs {@code release} in its turn, on any thread. It must not wait for this queue. */
    public Event enqueueFree(Runnable release, Event... waitFor) {
        return submitter.submit(CommandType.SVM_FREE, new Transfer.Step(release, List.of()), false, waitFor);
    }

    private Place anywhere(MemorySegment bytes, long size) {
        Buffer buffer = bytes.isNative() ? transfers.context().findShared(bytes.address()) : null;
        long offset = buffer == null ? 0 : bytes.address() - buffer.sharedAddress();
        // What starts where a buffer ends is the host's own.
        return buffer == null || offset == buffer.size()
                ? new Place.OnHost(bytes, Box.linear(0, size))
                : transfers.range(buffer, offset, size);
    }

    private Buffer bufferOf(long address, long size) {
        Buffer buffer = transfers.context().sharedBufferAt(address, ErrorCode.INVALID_VALUE);
        buffer.checkRange(address - buffer.sharedAddress(), size);
        return buffer;
    }
}

package org.cruller.runtime;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.MemorySegment;
import java.util.List;
import org.cruller.backend.abi.EnqueueLayout;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.abi.KernelParameter;
import org.cruller.backend.abi.Size3;

/** A copy of what a kernel wrote for one {@code enqueue_kernel} or {@code enqueue_marker}. */
final class EnqueueRequest {
    private final MemorySegment bytes;

    private EnqueueRequest(MemorySegment bytes) {
        this.bytes = bytes;
    }

    /** Copies the request that starts at that offset of the buffer. */
    static EnqueueRequest read(MemorySegment buffer, long start, List<KernelInfo> blocks) {
        EnqueueRequest head = new EnqueueRequest(buffer.asSlice(start));
        long length = head.isMarker() ? head.rangeOffset() : head.end(blocks.get(head.block()));
        return new EnqueueRequest(
                MemorySegment.ofArray(buffer.asSlice(start, length).toArray(JAVA_LONG)));
    }

    long length() {
        return bytes.byteSize();
    }

    boolean isMarker() {
        return block() == EnqueueLayout.MARKER.value();
    }

    int block() {
        return bytes.get(JAVA_INT, EnqueueLayout.BLOCK.value());
    }

    /** The slot of its event; negative if it has none. */
    int event() {
        return slotAt(EnqueueLayout.EVENT.value());
    }

    int waitCount() {
        return bytes.get(JAVA_INT, EnqueueLayout.WAIT_COUNT.value());
    }

    /** The slot of an event that it waits for. */
    int awaited(int index) {
        return slotAt(EnqueueLayout.WAIT_LIST.value() + (long) index * Long.BYTES);
    }

    NdRange range() {
        Size3 local = sizes(EnqueueLayout.RANGE_LOCAL);
        return new NdRange(
                bytes.get(JAVA_INT, rangeOffset() + EnqueueLayout.RANGE_DIMENSIONS.value()),
                sizes(EnqueueLayout.RANGE_OFFSET),
                sizes(EnqueueLayout.RANGE_GLOBAL),
                local.x() == 0 ? null : local);
    }

    /** The bytes of a local argument, counting from 0. */
    long localBytes(int index) {
        return bytes.get(JAVA_LONG, localsOffset() + (long) index * Long.BYTES);
    }

    /** What the block captured. */
    MemorySegment literal(KernelInfo block) {
        return bytes.asSlice(literalOffset(block), block.parameters().getFirst().size());
    }

    private long end(KernelInfo block) {
        return literalOffset(block)
                + Math.ceilDiv(block.parameters().getFirst().size(), Long.BYTES) * (long) Long.BYTES;
    }

    private long literalOffset(KernelInfo block) {
        long offset = localsOffset();
        for (KernelParameter parameter : block.parameters()) {
            offset += parameter.kind() == KernelParameter.Kind.LOCAL ? Long.BYTES : 0;
        }
        return offset;
    }

    private long localsOffset() {
        return rangeOffset() + EnqueueLayout.RANGE_BYTES.value();
    }

    private long rangeOffset() {
        return EnqueueLayout.WAIT_LIST.value() + (long) waitCount() * Long.BYTES;
    }

    private Size3 sizes(EnqueueLayout field) {
        long start = rangeOffset() + field.value();
        return new Size3(
                bytes.get(JAVA_LONG, start),
                bytes.get(JAVA_LONG, start + Long.BYTES),
                bytes.get(JAVA_LONG, start + 2 * Long.BYTES));
    }

    private int slotAt(long offset) {
        return (int) bytes.get(JAVA_LONG, offset) - 1;
    }
}

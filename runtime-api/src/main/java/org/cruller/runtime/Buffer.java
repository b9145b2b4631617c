package org.cruller.runtime;

import java.lang.foreign.MemorySegment;
import java.util.Set;
import org.cruller.runtime.driver.DriverBuffer;
import org.jspecify.annotations.Nullable;

/** Bytes that kernels reach through a pointer. */
public final class Buffer extends Memory {
    private Buffer(
            Context context,
            long flags,
            DriverBuffer storage,
            @Nullable Buffer parent,
            long offset,
            long size,
            @Nullable MemorySegment hostMemory) {
        super(context, flags, storage, parent, offset, size, hostMemory);
    }

    static Buffer create(Context context, long flags, long size, @Nullable MemorySegment host) {
        MemoryAccess.checkCombination(flags);
        long limit = context.device().limits().maxAllocationBytes();
        if (size <= 0 || size > limit) {
            throw new OpenClException(
                    ErrorCode.INVALID_BUFFER_SIZE,
                    "A buffer has from 1 to " + limit + " bytes, not " + Long.toUnsignedString(size));
        }
        MemorySegment initial = MemoryAccess.initialMemory(flags, host, size);
        MemorySegment used = MemoryFlag.USE_HOST_PTR.isIn(flags) ? initial : null;
        Buffer buffer = new Buffer(context, flags, allocate(context, "buffer", size, used), null, 0, size, used);
        if (initial != null && used == null) {
            try {
                new Transfer.Write(buffer, 0, HostMemory.source(initial, true)).run();
            } catch (Throwable e) {
                buffer.close();
                throw OpenClException.from("Copying a buffer's contents", e);
            }
        }
        return buffer;
    }

    @Override
    public MemoryType type() {
        return MemoryType.BUFFER;
    }

    public Buffer createSubBuffer(long origin, long size, MemoryFlag... flags) {
        return createSubBuffer(MemoryFlag.setOf(flags), origin, size);
    }

    /** Makes a view of part of this buffer. It starts at a multiple of {@link DeviceLimits#baseAlignmentBytes}. */
    public Buffer createSubBuffer(Set<MemoryFlag> flags, long origin, long size) {
        checkUsableIn(context());
        if (parent() != null) {
            throw new OpenClException(ErrorCode.INVALID_MEM_OBJECT, "A sub-buffer cannot have sub-buffers");
        }
        long inherited = MemoryAccess.inherit(flagBits(), MemoryFlag.toBits(flags));
        if (size == 0) {
            throw new OpenClException(ErrorCode.INVALID_BUFFER_SIZE, "A sub-buffer cannot be empty");
        }
        checkRange(origin, size);
        int alignment = context().device().limits().baseAlignmentBytes();
        if (origin % alignment != 0) {
            throw new OpenClException(
                    ErrorCode.MISALIGNED_SUB_BUFFER_OFFSET,
                    "A sub-buffer starts at a multiple of " + alignment + " bytes, not at " + origin);
        }
        MemorySegment host = hostMemory();
        hold();
        return new Buffer(
                context(), inherited, storage(), this, origin, size, host == null ? null : host.asSlice(origin, size));
    }

    void checkRange(long start, long length) {
        if (start < 0 || length < 0 || length > size() - start) {
            throw new OpenClException(
                    ErrorCode.INVALID_VALUE,
                    Long.toUnsignedString(length) + " bytes at offset " + Long.toUnsignedString(start)
                            + " do not fit in a buffer of " + size());
        }
    }
}

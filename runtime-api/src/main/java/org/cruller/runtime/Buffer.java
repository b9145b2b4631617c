package org.cruller.runtime;

import java.lang.foreign.MemorySegment;
import java.util.Set;
import org.cruller.runtime.driver.DriverBuffer;
import org.jspecify.annotations.Nullable;

/** Bytes that kernels reach through a pointer. */
public final class Buffer extends Memory {
    /** Where the host and kernels both see the first byte, or 0. */
    private final long sharedAddress;

    private Buffer(
            Context context,
            long flags,
            DriverBuffer storage,
            @Nullable Buffer parent,
            long offset,
            long size,
            @Nullable MemorySegment hostMemory,
            long sharedAddress) {
        super(context, flags, storage, parent, offset, size, hostMemory);
        this.sharedAddress = sharedAddress;
    }

    /** Takes over storage that is pinned at {@code address}. */
    static Buffer shared(Context context, long flags, DriverBuffer storage, long size, long address) {
        return new Buffer(context, flags, storage, null, 0, size, null, address);
    }

    static void checkNew(Context context, long flags, long size) {
        MemoryAccess.checkCombination(flags);
        long limit = context.device().limits().maxAllocationBytes();
        if (size <= 0 || size > limit) {
            throw new OpenClException(
                    ErrorCode.INVALID_BUFFER_SIZE,
                    "A buffer has from 1 to " + limit + " bytes, not " + Long.toUnsignedString(size));
        }
    }

    static Buffer create(Context context, long flags, long size, @Nullable MemorySegment host) {
        checkNew(context, flags, size);
        MemorySegment initial = MemoryAccess.initialMemory(flags, host, size);
        MemorySegment used = MemoryFlag.USE_HOST_PTR.isIn(flags) ? initial : null;
        if (used != null) {
            Buffer shared = context.findShared(used.address());
            if (shared != null && used.address() - shared.sharedAddress < shared.size()) {
                if (size > shared.size() - (used.address() - shared.sharedAddress)) {
                    throw new OpenClException(
                            ErrorCode.INVALID_BUFFER_SIZE,
                            size + " bytes run past the end of the shared buffer that the host memory lies in");
                }
                return shared.part(flags, used.address() - shared.sharedAddress, size, used);
            }
        }
        // With checks on, the device works on a copy of the host's memory, as a discrete GPU would.
        HostChecks checks = context.device().checks();
        MemorySegment storage = checks == null ? used : null;
        Buffer buffer = new Buffer(context, flags, allocate(context, "buffer", size, storage), null, 0, size, used, 0);
        if (initial != null && storage == null) {
            try {
                new Transfer.Write(buffer, 0, HostMemory.source(initial, true)).run();
                if (checks != null && used != null) {
                    checks.watch(buffer);
                }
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

    /** Whether the bytes are shared virtual memory: the host and kernels see them at the same address. */
    public boolean isShared() {
        return sharedAddress != 0;
    }

    /** The address of a {@linkplain #isShared shared} buffer, which may be stored in memory for kernels to follow. */
    public long sharedAddress() {
        if (!isShared()) {
            throw new OpenClException(ErrorCode.INVALID_OPERATION, "The buffer is not shared virtual memory");
        }
        return sharedAddress;
    }

    /** The bytes of a {@linkplain #isShared shared} buffer, which need no mapping. They close with the buffer. */
    public MemorySegment sharedBytes() {
        return context()
                .device()
                .views()
                .of(this, MemorySegment.ofAddress(sharedAddress()).reinterpret(size()));
    }

    public Buffer createSubBuffer(long origin, long size, MemoryFlag... flags) {
        return createSubBuffer(MemoryFlag.setOf(flags), origin, size);
    }

    /** Makes a view of part of this buffer. It starts at a multiple of {@link DeviceLimits#baseAlignmentBytes}. */
    public Buffer createSubBuffer(Set<MemoryFlag> flags, long origin, long size) {
        checkUsableIn(context());
        if (isSubBuffer()) {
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
        return part(inherited, origin, size, host == null ? null : host.asSlice(origin, size));
    }

    /** False for a buffer that has a {@link #parent} only because its host memory lies in a shared buffer. */
    public boolean isSubBuffer() {
        Memory whole = parent();
        return whole != null && (hostMemory() == null || whole.hostMemory() != null);
    }

    private Buffer part(long flags, long origin, long size, @Nullable MemorySegment host) {
        hold();
        return new Buffer(
                context(),
                flags,
                storage(),
                this,
                offset() + origin,
                size,
                host,
                isShared() ? sharedAddress + origin : 0);
    }

    @Override
    void free() {
        super.free();
        if (isShared() && parent() == null) {
            context().device().sharedBuffers().free(sharedAddress);
        }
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

package org.cruller.runtime;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.cruller.backend.abi.Filler;
import org.cruller.runtime.driver.DriverBuffer;
import org.cruller.runtime.driver.DriverException;
import org.jspecify.annotations.Nullable;

/** A buffer, an image or a pipe: a range of bytes in one of the driver's buffer objects. */
public abstract sealed class Memory extends Resource permits Buffer, Image, Pipe {
    private final Context context;
    private final long flags;
    private final DriverBuffer storage;
    private final @Nullable Memory parent;
    private final long offset;
    private final long size;
    private final @Nullable MemorySegment hostMemory;
    private final List<MappedRange> mappings = new ArrayList<>();

    /** The caller has put a hold on the {@link #owner}, which this object takes over. */
    Memory(
            Context context,
            long flags,
            DriverBuffer storage,
            @Nullable Memory parent,
            long offset,
            long size,
            @Nullable MemorySegment hostMemory) {
        this.context = context;
        this.flags = flags;
        this.storage = storage;
        this.parent = parent;
        this.offset = offset;
        this.size = size;
        this.hostMemory = hostMemory;
    }

    public abstract MemoryType type();

    public final Context context() {
        return context;
    }

    public final Set<MemoryFlag> flags() {
        return MemoryFlag.fromBits(flags);
    }

    /** The size in bytes. */
    public final long size() {
        return size;
    }

    /** The object whose memory this one shares. */
    public final @Nullable Memory parent() {
        return parent;
    }

    /** Where this starts in its outermost {@link #parent}; 0 without one. */
    public final long offset() {
        return offset;
    }

    /** The host's memory, with {@link MemoryFlag#USE_HOST_PTR}. */
    public final @Nullable MemorySegment hostMemory() {
        return hostMemory;
    }

    public final synchronized int mapCount() {
        return mappings.size();
    }

    /** Gets storage of its own for a new object, in {@code host} if that is given, and holds the context for it. */
    static DriverBuffer allocate(Context context, String name, long size, @Nullable MemorySegment host) {
        Device device = context.device();
        device.scheduler().reclaimMemory();
        context.hold();
        try {
            return host == null ? fresh(device, name, size) : device.driver().allocUserptr(name, host);
        } catch (Throwable e) {
            context.drop();
            if (e instanceof DriverException failure && failure.reason() == DriverException.Reason.OUT_OF_MEMORY) {
                throw new OpenClException(
                        ErrorCode.MEM_OBJECT_ALLOCATION_FAILURE,
                        "There is no room for " + size + " bytes: " + e.getMessage(),
                        e);
            }
            throw OpenClException.from("Allocating " + size + " bytes", e);
        }
    }

    private static DriverBuffer fresh(Device device, String name, long size) {
        DriverBuffer storage = device.driver().alloc(name, size);
        try {
            if (device.hasChecks()) {
                Filler.fill(storage.map().asSlice(0, size));
            }
            return storage;
        } catch (Throwable e) {
            storage.close();
            throw e;
        }
    }

    /** The object that owns the storage. */
    final Memory outermost() {
        return parent == null ? this : parent.outermost();
    }

    final long flagBits() {
        return flags;
    }

    final DriverBuffer storage() {
        return storage;
    }

    /** The object's bytes as the host sees them. */
    final MemorySegment bytes() {
        return storage.map().asSlice(offset, size);
    }

    /** Throws unless a command in {@code user} may use this object. */
    final void checkUsableIn(Context user) {
        checkAlive();
        user.checkSame(context, "The memory object");
        user.device().checkOpen();
    }

    final MappedRange addMapping(MapAccess access, Box box) {
        if (access != MapAccess.WRITE) {
            MemoryAccess.checkHostReads(flags);
        }
        if (access != MapAccess.READ) {
            MemoryAccess.checkHostWrites(flags);
        }
        MappedRange mapped;
        try {
            Place.OnDevice place = new Place.OnDevice(this, box);
            HostChecks checks = context.device().checks();
            mapped = checks == null ? MappedRange.of(place, access) : checks.map(place, access);
        } catch (Throwable e) {
            throw new OpenClException(ErrorCode.MAP_FAILURE, "Mapping failed: " + e.getMessage(), e);
        }
        synchronized (this) {
            mappings.add(mapped);
        }
        return mapped;
    }

    final synchronized MappedRange removeMapping(long address) {
        for (int i = mappings.size() - 1; i >= 0; i--) {
            if (mappings.get(i).bytes().address() == address) {
                HostChecks checks = context.device().checks();
                if (checks != null) {
                    checks.unmap(mappings.get(i));
                }
                return mappings.remove(i);
            }
        }
        throw new OpenClException(
                ErrorCode.INVALID_VALUE, "The memory object has no mapping at 0x" + Long.toHexString(address));
    }

    @Override
    final ErrorCode invalidCode() {
        return ErrorCode.INVALID_MEM_OBJECT;
    }

    @Override
    final Resource owner() {
        return parent == null ? context : parent;
    }

    @Override
    void free() {
        context.device().views().close(this);
        HostChecks checks = context.device().checks();
        if (checks != null) {
            checks.freed(this);
        }
        if (parent == null) {
            context.device().free(storage);
        }
    }

    @Override
    final void releasedInUse() {
        context.device().scheduler().releasedInUse(size);
    }
}

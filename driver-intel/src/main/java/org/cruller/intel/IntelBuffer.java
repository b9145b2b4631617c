package org.cruller.intel;

import static org.cruller.runtime.driver.DriverException.Reason.INVALID_ARGUMENT;

import java.lang.foreign.MemorySegment;
import org.cruller.runtime.driver.DriverBuffer;
import org.cruller.runtime.driver.DriverException;
import org.cruller.runtime.driver.Tiling;

/** One use of a {@link BufferObject}, from allocation to close. */
final class IntelBuffer implements DriverBuffer {
    private final BufferManager manager;
    private final String name;
    private final BufferObject object;
    private final int offsetInObject;
    private final MemorySegment memory;
    private boolean isClosed;

    IntelBuffer(BufferManager manager, String name, BufferObject object, int offsetInObject, MemorySegment memory) {
        this.manager = manager;
        this.name = name;
        this.object = object;
        this.offsetInObject = offsetInObject;
        this.memory = memory;
    }

    /** Checks that a buffer which the runtime hands back is one of this manager's. */
    static IntelBuffer from(BufferManager manager, DriverBuffer buffer) {
        if (buffer instanceof IntelBuffer ours && ours.manager == manager) {
            return ours;
        }
        throw new DriverException(INVALID_ARGUMENT, "the buffer belongs to another driver");
    }

    BufferObject object() {
        checkOpen();
        return object;
    }

    void checkRange(long offset, long bytes) {
        if (offset < 0 || bytes < 0 || offset > size() - bytes) {
            throw new DriverException(
                    INVALID_ARGUMENT,
                    bytes + " bytes at offset " + offset + " are outside the " + size() + " bytes of " + name);
        }
    }

    @Override
    public long size() {
        return memory.byteSize();
    }

    @Override
    public long gpuAddress() {
        return object.gpuAddress + offsetInObject;
    }

    @Override
    public void setSoftpinOffset(long gpuAddress) {
        manager.softpin(unboundObject(), gpuAddress - offsetInObject);
    }

    @Override
    public void setUseFullRange(boolean enabled) {
        manager.setUseFullRange(enabled ? object() : unboundObject(), enabled);
    }

    @Override
    public void disableReuse() {
        object().isReusable = false;
    }

    @Override
    public void setTiling(Tiling tiling, int rowPitch) {
        manager.setTiling(object(), tiling, rowPitch);
    }

    @Override
    public MemorySegment map() {
        checkOpen();
        return memory;
    }

    @Override
    public void read(long offset, MemorySegment destination) {
        checkRange(offset, destination.byteSize());
        MemorySegment.copy(map(), offset, destination, 0, destination.byteSize());
    }

    @Override
    public void write(long offset, MemorySegment source) {
        checkRange(offset, source.byteSize());
        MemorySegment.copy(source, 0, map(), offset, source.byteSize());
    }

    @Override
    public void waitRendering() {
        manager.waitUntilIdle(object());
    }

    @Override
    public synchronized void close() {
        if (!isClosed) {
            isClosed = true;
            manager.release(object);
        }
    }

    private BufferObject unboundObject() {
        if (object().references.get() > 1) {
            throw new DriverException(INVALID_ARGUMENT, name + " cannot move while a launch has bound it");
        }
        return object;
    }

    private void checkOpen() {
        manager.checkOpen();
        if (isClosed) {
            throw new DriverException(INVALID_ARGUMENT, name + " is closed");
        }
    }
}

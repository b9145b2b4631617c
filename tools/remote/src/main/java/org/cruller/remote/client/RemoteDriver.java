package org.cruller.remote.client;

import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.cruller.remote.protocol.Reply;
import org.cruller.remote.protocol.Request;
import org.cruller.runtime.driver.DeviceInfo;
import org.cruller.runtime.driver.Driver;
import org.cruller.runtime.driver.DriverBuffer;
import org.cruller.runtime.driver.DriverException;
import org.cruller.runtime.driver.Gpgpu;

/** The callback table of a device on a server. */
final class RemoteDriver implements Driver {
    final Connection connection;

    private final DeviceInfo info;
    private final AtomicInteger lastNumber = new AtomicInteger();
    private final Map<Integer, RemoteBuffer> buffers = new ConcurrentHashMap<>();

    RemoteDriver(Connection connection, DeviceInfo info) {
        this.connection = connection;
        this.info = info;
    }

    static DriverException invalid(String message) {
        return new DriverException(DriverException.Reason.INVALID_ARGUMENT, message);
    }

    @Override
    public DeviceInfo info() {
        return info;
    }

    @Override
    public boolean sharesHostMemory() {
        return false;
    }

    @Override
    public RemoteBuffer alloc(String name, long size) {
        int number = lastNumber.incrementAndGet();
        Reply.Value address = connection.call(new Request.Alloc(number, size, name), Reply.Value.class);
        RemoteBuffer buffer = new RemoteBuffer(this, number, name, size, address.value());
        buffers.put(number, buffer);
        return buffer;
    }

    @Override
    public DriverBuffer allocUserptr(String name, MemorySegment memory) {
        RemoteBuffer buffer = alloc(name, memory.byteSize());
        buffer.adopt(memory);
        return buffer;
    }

    @Override
    public Gpgpu newGpgpu() {
        connection.checkOpen();
        return new RemoteGpgpu(this);
    }

    @Override
    public long timestamp() {
        return connection.call(new Request.Timestamp(), Reply.Value.class).value();
    }

    @Override
    public void close() {
        connection.close();
        buffers.values().forEach(RemoteBuffer::dropCopy);
    }

    RemoteBuffer ours(DriverBuffer buffer) {
        if (buffer instanceof RemoteBuffer remote && remote.equals(buffers.get(remote.number))) {
            remote.checkOpen();
            return remote;
        }
        throw invalid("the buffer is closed, or belongs to another driver");
    }

    void free(RemoteBuffer buffer) {
        buffers.remove(buffer.number);
        buffer.dropCopy();
        try {
            connection.tell(new Request.Free(buffer.number));
        } catch (DriverException e) {
            // The server has freed it with the connection.
        }
    }
}

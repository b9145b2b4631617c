package org.cruller.remote.client;

import static org.cruller.remote.client.RemoteDriver.invalid;
import static org.cruller.remote.protocol.Frames.CHUNK_BYTES;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.concurrent.atomic.AtomicInteger;
import org.cruller.remote.protocol.Frames;
import org.cruller.remote.protocol.Reply;
import org.cruller.remote.protocol.Request;
import org.cruller.runtime.driver.DriverBuffer;
import org.cruller.runtime.driver.Tiling;
import org.jspecify.annotations.Nullable;

/**
 * A buffer on the server. Only {@link #map} makes a copy of it here: that is fetched if the server's has changed, and
 * sent back before the server next uses its own.
 */
final class RemoteBuffer implements DriverBuffer {
    /** How many chunks of a read may be on their way. */
    private static final int READ_WINDOW = 16;

    final int number;

    private final RemoteDriver driver;
    private final Connection connection;
    private final String name;
    private final long size;

    /** One for the program, and one for each launch that has bound it. */
    private final AtomicInteger references = new AtomicInteger(1);

    private volatile long gpuAddress;
    private volatile boolean isClosed;
    private volatile @Nullable Pending lastLaunch;
    private @Nullable Arena arena;
    private @Nullable MemorySegment copy;
    private boolean isCopyOlder;
    private boolean isCopyNewer;

    RemoteBuffer(RemoteDriver driver, int number, String name, long size, long gpuAddress) {
        this.driver = driver;
        this.connection = driver.connection;
        this.number = number;
        this.name = name;
        this.size = size;
        this.gpuAddress = gpuAddress;
    }

    @Override
    public long size() {
        return size;
    }

    @Override
    public long gpuAddress() {
        return gpuAddress;
    }

    @Override
    public void setSoftpinOffset(long address) {
        change(new Request.Softpin(number, address));
    }

    @Override
    public void setUseFullRange(boolean enabled) {
        change(new Request.FullRange(number, enabled));
    }

    /** No cache of freed buffers lies on this side. */
    @Override
    public void disableReuse() {
        checkOpen();
    }

    @Override
    public void setTiling(Tiling tiling, int rowPitch) {
        change(new Request.SetTiling(number, tiling, rowPitch));
    }

    @Override
    public synchronized MemorySegment map() {
        checkOpen();
        if (copy == null) {
            arena = Arena.ofShared();
            copy = arena.allocate(size, 4096);
        }
        if (isCopyOlder) {
            fetch(0, copy);
            isCopyOlder = false;
        }
        isCopyNewer = true;
        return copy;
    }

    @Override
    public void read(long offset, MemorySegment destination) {
        checkRange(offset, destination.byteSize());
        prepare(false);
        fetch(offset, destination);
    }

    @Override
    public void write(long offset, MemorySegment source) {
        checkRange(offset, source.byteSize());
        prepare(true);
        send(offset, source);
    }

    @Override
    public void copy(long offset, DriverBuffer target, long targetOffset, long bytes) {
        RemoteBuffer to = driver.ours(target);
        checkRange(offset, bytes);
        to.checkRange(targetOffset, bytes);
        prepare(false);
        to.prepare(true);
        connection.tell(new Request.Copy(number, offset, to.number, targetOffset, bytes));
    }

    @Override
    public void fill(long offset, long bytes, MemorySegment pattern) {
        checkRange(offset, bytes);
        prepare(true);
        connection.tell(new Request.Fill(number, offset, bytes, pattern));
    }

    @Override
    public void waitRendering() {
        Pending launch = lastLaunch;
        if (launch != null) {
            connection.await(launch);
        }
    }

    @Override
    public void close() {
        synchronized (references) {
            if (isClosed) {
                return;
            }
            isClosed = true;
        }
        release();
    }

    /** Takes the host's own memory as the copy. */
    synchronized void adopt(MemorySegment memory) {
        copy = memory;
        isCopyNewer = true;
    }

    /** Brings the server's bytes up to date for a request that uses them. */
    synchronized void prepare(boolean mayChange) {
        if (isCopyNewer && copy != null) {
            send(0, copy);
            isCopyNewer = false;
        }
        isCopyOlder |= mayChange;
    }

    void usedBy(Pending launch) {
        lastLaunch = launch;
    }

    void retain() {
        references.incrementAndGet();
    }

    void release() {
        if (references.decrementAndGet() == 0) {
            driver.free(this);
        }
    }

    synchronized void dropCopy() {
        if (arena != null) {
            arena.close();
        }
        arena = null;
        copy = null;
    }

    void checkOpen() {
        connection.checkOpen();
        if (isClosed) {
            throw invalid(name + " is closed");
        }
    }

    void checkRange(long offset, long bytes) {
        checkOpen();
        if (offset < 0 || bytes < 0 || offset > size - bytes) {
            throw invalid(bytes + " bytes at offset " + offset + " are outside the " + size + " bytes of " + name);
        }
    }

    private void change(Request request) {
        checkOpen();
        gpuAddress = connection.call(request, Reply.Value.class).value();
    }

    private void send(long offset, MemorySegment source) {
        for (long done = 0; done < source.byteSize(); done += CHUNK_BYTES) {
            MemorySegment chunk = chunkAt(source, done);
            connection.tell(new Request.Write(number, offset + done, (int) chunk.byteSize(), Frames.trimmed(chunk)));
        }
    }

    private void fetch(long offset, MemorySegment destination) {
        ArrayDeque<Pending> window = new ArrayDeque<>();
        try {
            for (long done = 0; done < destination.byteSize(); done += CHUNK_BYTES) {
                MemorySegment chunk = chunkAt(destination, done);
                window.add(connection.ask(
                        new Request.Read(number, offset + done, (int) chunk.byteSize()), new Pending(chunk)));
                if (window.size() == READ_WINDOW) {
                    connection.await(window.remove()).get(Reply.Data.class);
                }
            }
        } finally {
            // Nothing may write to the destination once this has returned.
            window.forEach(connection::await);
        }
        window.forEach(chunk -> chunk.get(Reply.Data.class));
    }

    private static MemorySegment chunkAt(MemorySegment bytes, long start) {
        return bytes.asSlice(start, Math.min(CHUNK_BYTES, bytes.byteSize() - start));
    }
}

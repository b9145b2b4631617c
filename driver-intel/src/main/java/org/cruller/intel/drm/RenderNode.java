package org.cruller.intel.drm;

import com.sun.jna.LastErrorException;
import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.Platform;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;

/** A real node under {@code /dev/dri}, reached through libc. No other class loads JNA. */
public final class RenderNode implements Drm {
    private static final int O_RDWR_CLOEXEC = 0x80002;
    private static final int PROT_READ_WRITE = 3;
    private static final int MAP_SHARED = 1;

    private final Libc libc = Native.load(Platform.C_LIBRARY_NAME, Libc.class);
    private final AtomicInteger descriptor;

    public RenderNode(Path path) throws IOException {
        try {
            descriptor = new AtomicInteger(libc.open(path.toString(), O_RDWR_CLOEXEC));
        } catch (LastErrorException e) {
            throw new IOException("cannot open " + path + ": " + e.getMessage(), e);
        }
    }

    @Override
    public int ioctl(int request, MemorySegment argument) {
        return (int) orErrno(libc.ioctl(descriptor.get(), Integer.toUnsignedLong(request), argument.address()));
    }

    @Override
    public long mmap(long offset, long length) {
        return orErrno(libc.mmap(0, length, PROT_READ_WRITE, MAP_SHARED, descriptor.get(), offset));
    }

    @Override
    public int munmap(long address, long length) {
        return (int) orErrno(libc.munmap(address, length));
    }

    @Override
    public void close() {
        // The number may soon name another file, so later calls must not use it.
        libc.close(descriptor.getAndSet(-1));
    }

    private static long orErrno(long result) {
        return result == -1 ? -Native.getLastError() : result;
    }

    interface Libc extends Library {
        int open(String path, int flags) throws LastErrorException;

        int ioctl(int descriptor, long request, long argument);

        long mmap(long address, long length, int protection, int flags, int descriptor, long offset);

        int munmap(long address, long length);

        int close(int descriptor);
    }
}

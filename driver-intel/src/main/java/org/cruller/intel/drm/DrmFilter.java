package org.cruller.intel.drm;

import java.lang.foreign.MemorySegment;

/** Passes every call on to another node. A wrapper overrides those that it cares about. */
public abstract class DrmFilter implements Drm {
    private final Drm next;

    protected DrmFilter(Drm next) {
        this.next = next;
    }

    @Override
    public int ioctl(int request, MemorySegment argument) {
        return next.ioctl(request, argument);
    }

    @Override
    public long mmap(long offset, long length) {
        return next.mmap(offset, length);
    }

    @Override
    public int munmap(long address, long length) {
        return next.munmap(address, length);
    }

    @Override
    public void close() {
        next.close();
    }
}

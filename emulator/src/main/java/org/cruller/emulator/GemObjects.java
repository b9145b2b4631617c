package org.cruller.emulator;

import static org.cruller.intel.drm.Drm.PAGE_BYTES;
import static org.cruller.intel.drm.Errno.E2BIG;
import static org.cruller.intel.drm.Errno.EINVAL;
import static org.cruller.intel.drm.Errno.ENODEV;
import static org.cruller.intel.drm.Errno.ENOENT;
import static org.cruller.intel.drm.Errno.ENXIO;
import static org.cruller.intel.gen9.GpuAddress.alignUp;

import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import org.cruller.intel.drm.Gem;
import org.cruller.intel.gen9.GpuAddress;

/** The node's objects by handle. Pages outlive the handle while they are mapped or a request uses them. */
final class GemObjects {
    /** The offset that names an object to {@code mmap} is its handle shifted by this. */
    private static final int MMAP_SHIFT = 32;

    private static final int BUSY_ON_RENDER_ENGINE = 1 << 16;

    private final HostPages pages;
    private final RequestQueue queue;
    private final Handles<GemObject> handles = new Handles<>();
    private final Map<Long, GemObject> mapped = new HashMap<>();

    /** Those that only unfinished requests keep, oldest first. */
    private final ArrayDeque<GemObject> unreferenced = new ArrayDeque<>();

    GemObjects(HostPages pages, RequestQueue queue) {
        this.pages = pages;
        this.queue = queue;
    }

    GemObject get(int handle) {
        GemObject object = handles.get(handle);
        if (object == null) {
            throw new Refusal(ENOENT);
        }
        return object;
    }

    void create(MemorySegment request) {
        long size = alignUp(Gem.Create.SIZE.get(request), PAGE_BYTES);
        Refusal.unless(size != 0, EINVAL);
        Refusal.unless(size > 0 && size < GpuAddress.LIMIT, E2BIG);
        freeIdle();
        Gem.Create.HANDLE.set(request, handles.add(new GemObject(pages.allocate(size), size, false)));
        Gem.Create.SIZE.set(request, size);
    }

    void userptr(MemorySegment request) {
        long address = Gem.Userptr.USER_PTR.get(request);
        long size = Gem.Userptr.USER_SIZE.get(request);
        int flags = Gem.Userptr.FLAGS.get(request);
        Refusal.unless((flags & ~(Gem.Userptr.READ_ONLY | Gem.Userptr.PROBE)) == 0, EINVAL);
        Refusal.unless(size >= 0 && size < GpuAddress.LIMIT, E2BIG);
        Refusal.unless(size != 0 && (address | size) % PAGE_BYTES == 0, EINVAL);
        Host.checkPointer(address, size);
        // The kernel's answer on a GPU that cannot protect pages from writes.
        Refusal.unless((flags & Gem.Userptr.READ_ONLY) == 0, ENODEV);
        GemObject object = new GemObject(address, size, true);
        if ((flags & Gem.Userptr.PROBE) != 0) {
            object.checkPages();
        }
        Gem.Userptr.HANDLE.set(request, handles.add(object));
    }

    void close(MemorySegment request) {
        GemObject object = handles.remove(Gem.Close.HANDLE.get(request));
        if (object == null) {
            throw new Refusal(EINVAL);
        }
        AddressSpace.unbindEverywhere(object);
        release(object);
    }

    void busy(MemorySegment request) {
        boolean isIdle = queue.isComplete(get(Gem.Busy.HANDLE.get(request)).lastRequest);
        Gem.Busy.BUSY.set(request, isIdle ? 0 : BUSY_ON_RENDER_ENGINE);
    }

    void mmapOffset(MemorySegment request) {
        int handle = Gem.MmapOffset.HANDLE.get(request);
        long type = Gem.MmapOffset.FLAGS.get(request);
        Refusal.unless(Gem.MmapOffset.EXTENSIONS.get(request) == 0 && type >= 0 && type <= Gem.MmapOffset.UC, EINVAL);
        // A mapping through the aperture would have to undo the tiling.
        Refusal.unless(!get(handle).isUserptr && type != Gem.MmapOffset.GTT, ENODEV);
        Gem.MmapOffset.OFFSET.set(request, (long) handle << MMAP_SHIFT);
    }

    /** The older way to map, which here cannot start inside an object. */
    void mmap(MemorySegment request) {
        int handle = Gem.Mmap.HANDLE.get(request);
        Refusal.unless(!get(handle).isUserptr, ENXIO);
        Refusal.unless((Gem.Mmap.FLAGS.get(request) & ~Gem.Mmap.WC) == 0 && Gem.Mmap.OFFSET.get(request) == 0, EINVAL);
        Gem.Mmap.ADDR_PTR.set(request, map((long) handle << MMAP_SHIFT, Gem.Mmap.SIZE.get(request)));
    }

    /** Pages are never purged. */
    void advise(MemorySegment request) {
        Refusal.unless((Gem.Madvise.MADV.get(request) & ~Gem.Madvise.DONTNEED) == 0, EINVAL);
        get(Gem.Madvise.HANDLE.get(request));
        Gem.Madvise.RETAINED.set(request, 1);
    }

    long map(long offset, long length) {
        GemObject object = (int) offset == 0 ? handles.get((int) (offset >> MMAP_SHIFT)) : null;
        if (object == null || object.isUserptr || length <= 0 || length > object.size) {
            throw new Refusal(EINVAL);
        }
        object.references++;
        object.mappings++;
        mapped.put(object.hostAddress, object);
        return object.hostAddress;
    }

    /** Returns whether an object was mapped there. */
    boolean unmap(long address) {
        GemObject object = mapped.get(address);
        if (object == null) {
            return false;
        }
        if (--object.mappings == 0) {
            mapped.remove(address);
        }
        release(object);
        return true;
    }

    void closeAll() {
        for (GemObject object : handles.removeAll()) {
            release(object);
        }
        freeIdle();
        pages.trim();
    }

    /** Frees the pages that were waiting for requests which have now ended. */
    void freeIdle() {
        while (!unreferenced.isEmpty() && queue.isComplete(unreferenced.getFirst().lastRequest)) {
            GemObject object = unreferenced.removeFirst();
            pages.free(object.hostAddress, object.size);
        }
    }

    private void release(GemObject object) {
        if (--object.references > 0 || object.isUserptr) {
            return;
        }
        if (queue.isComplete(object.lastRequest)) {
            pages.free(object.hostAddress, object.size);
        } else {
            unreferenced.addLast(object);
        }
    }
}

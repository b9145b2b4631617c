package org.cruller.emulator;

import static org.cruller.intel.drm.Errno.EFAULT;
import static org.cruller.intel.drm.Errno.EINVAL;
import static org.cruller.intel.drm.Errno.ENXIO;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.cruller.intel.drm.Gem;
import org.cruller.runtime.driver.Tiling;
import org.jspecify.annotations.Nullable;

/** Pages that the GPU can reach. */
final class GemObject {
    private static final int MAX_STRIDE = 256 << 10;

    final long hostAddress;
    final long size;
    final boolean isUserptr;

    /** Its place in each address space that has one for it. */
    final List<AddressSpace.Binding> bindings = new ArrayList<>(1);

    /** The number of the last request that uses it. */
    long lastRequest;

    /** The handle and each mapping hold one. */
    int references = 1;

    int mappings;

    /** The number of the last submission to list it, accepted or not. */
    long listedIn;

    private @Nullable Set<Object> reportedPlaces;
    private boolean hasPages;
    private int tiling = Gem.SetTiling.NONE;

    GemObject(long hostAddress, long size, boolean isUserptr) {
        this.hostAddress = hostAddress;
        this.size = size;
        this.isUserptr = isUserptr;
        this.hasPages = !isUserptr;
    }

    /** The places in the code that this holds whose faults have been reported. Only the engine's leader asks. */
    Set<Object> reportedPlaces() {
        if (reportedPlaces == null) {
            reportedPlaces = ConcurrentHashMap.newKeySet();
        }
        return reportedPlaces;
    }

    /** Like the kernel, looks at a process's own pages only when they are first needed. */
    void checkPages() {
        if (!hasPages) {
            Refusal.unless(Libc.isMapped(hostAddress, size), EFAULT);
            hasPages = true;
        }
    }

    /** Only records the mode. A surface state says how the GPU sees the pages, and mappings show them as they are. */
    void setTiling(MemorySegment request) {
        Refusal.unless(!isUserptr, ENXIO);
        int mode = Gem.SetTiling.TILING_MODE.get(request);
        int stride = mode == Gem.SetTiling.NONE ? 0 : Gem.SetTiling.STRIDE.get(request);
        if (mode != Gem.SetTiling.NONE) {
            Refusal.unless(mode == Gem.SetTiling.X || mode == Gem.SetTiling.Y, EINVAL);
            Tiling tile = mode == Gem.SetTiling.X ? Tiling.X : Tiling.Y;
            Refusal.unless(stride > 0 && stride <= MAX_STRIDE && stride % tile.rowBytes() == 0, EINVAL);
        }
        tiling = mode;
        Gem.SetTiling.STRIDE.set(request, stride);
        Gem.SetTiling.SWIZZLE_MODE.set(request, 0);
    }

    void getTiling(MemorySegment request) {
        Gem.GetTiling.TILING_MODE.set(request, tiling);
        Gem.GetTiling.SWIZZLE_MODE.set(request, 0);
        Gem.GetTiling.PHYS_SWIZZLE_MODE.set(request, 0);
    }

    /** Copies bytes to or from the caller's memory. */
    void copy(MemorySegment request, boolean isWrite) {
        long offset = Gem.Copy.OFFSET.get(request);
        long bytes = Gem.Copy.SIZE.get(request);
        Refusal.unless(offset >= 0 && bytes >= 0 && bytes <= size - offset, EINVAL);
        checkPages();
        MemorySegment callers = Host.at(Gem.Copy.DATA_PTR.get(request), bytes);
        MemorySegment own = Host.MEMORY.asSlice(hostAddress + offset, bytes);
        MemorySegment.copy(isWrite ? callers : own, 0, isWrite ? own : callers, 0, bytes);
    }
}

package org.cruller.emulator;

import java.lang.foreign.MemorySegment;
import org.cruller.intel.drm.Drm;
import org.cruller.intel.drm.DrmFilter;
import org.cruller.intel.drm.Gem;
import org.cruller.intel.drm.Ioctl;

/**
 * Asks for huge pages behind large objects of the caller's own memory, as the emulator does for its own. Intel's driver
 * makes all its buffers that way, before it first touches them.
 */
final class HugeUserPages extends DrmFilter {
    private static final long SMALLEST_BYTES = 4 << 20;

    HugeUserPages(Drm node) {
        super(node);
    }

    @Override
    public int ioctl(int request, MemorySegment argument) {
        int result = super.ioctl(request, argument);
        if (result == 0
                && Ioctl.of(request) == Ioctl.GEM_USERPTR
                && Gem.Userptr.USER_SIZE.get(argument) >= SMALLEST_BYTES) {
            Libc.adviseHugePages(Gem.Userptr.USER_PTR.get(argument), Gem.Userptr.USER_SIZE.get(argument));
        }
        return result;
    }
}

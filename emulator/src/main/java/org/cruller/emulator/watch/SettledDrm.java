package org.cruller.emulator.watch;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.cruller.intel.drm.Drm;
import org.cruller.intel.drm.DrmFilter;
import org.cruller.intel.drm.Exec;
import org.cruller.intel.drm.Gem;
import org.cruller.intel.drm.Ioctl;

/** Finishes each batch within its submission, so that what a driver does next does not depend on timing. */
public final class SettledDrm extends DrmFilter {
    public SettledDrm(Drm node) {
        super(node);
    }

    @Override
    public int ioctl(int request, MemorySegment argument) {
        int result = super.ioctl(request, argument);
        if (result == 0 && Ioctl.of(request) == Ioctl.GEM_EXECBUFFER2) {
            MemorySegment first = MemorySegment.ofAddress(Exec.Buffer.BUFFERS_PTR.get(argument))
                    .reinterpret(Exec.Entry.BYTES);
            try (Arena arena = Arena.ofConfined()) {
                MemorySegment wait = arena.allocate(Gem.Wait.BYTES);
                Gem.Wait.BO_HANDLE.set(wait, Exec.Entry.HANDLE.get(first));
                Gem.Wait.TIMEOUT_NS.set(wait, -1);
                super.ioctl(Ioctl.GEM_WAIT.request(), wait);
            }
        }
        return result;
    }
}

package org.cruller.emulator.fault;

import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.Map;
import org.cruller.intel.drm.Device;
import org.cruller.intel.drm.Drm;
import org.cruller.intel.drm.DrmFilter;
import org.cruller.intel.drm.Errno;
import org.cruller.intel.drm.Gem;
import org.cruller.intel.drm.Ioctl;
import org.cruller.intel.drm.U32;
import org.cruller.intel.drm.U64;
import org.jspecify.annotations.Nullable;

/** A node whose requests fail as the faults say. */
final class FaultyDrm extends DrmFilter {
    /** What is left of the storm that a thread's request is in. */
    private static final class Weather {
        int errno;
        int retriesLeft;
    }

    private final Faults faults;

    @SuppressWarnings("ThreadLocalUsage") // A thread may be in a storm on each of several nodes.
    private final ThreadLocal<Weather> weather = ThreadLocal.withInitial(Weather::new);

    private final Map<Integer, Long> sizes = new HashMap<>();
    private long usedBytes;

    FaultyDrm(Drm node, Faults faults) {
        super(node);
        this.faults = faults;
    }

    @Override
    public int ioctl(int request, MemorySegment argument) {
        Ioctl ioctl = Ioctl.of(request);
        int errno = storm();
        errno = errno != 0 ? errno : refusal(ioctl == null ? "" : ioctl.name(), isRelease(ioctl));
        if (errno != 0) {
            return -errno;
        }
        if (ioctl == null || argument.byteSize() < ioctl.bytes()) {
            return super.ioctl(request, argument);
        }
        return switch (ioctl) {
            case GEM_CREATE -> create(request, argument, Gem.Create.SIZE, Gem.Create.HANDLE);
            case GEM_USERPTR -> create(request, argument, Gem.Userptr.USER_SIZE, Gem.Userptr.HANDLE);
            case GEM_CLOSE -> closeObject(request, argument);
            case GEM_GET_APERTURE -> aperture(request, argument);
            default -> super.ioctl(request, argument);
        };
    }

    @Override
    public long mmap(long offset, long length) {
        int errno = refusal("mmap", false);
        return errno != 0 ? -errno : super.mmap(offset, length);
    }

    @Override
    public int munmap(long address, long length) {
        int errno = refusal("munmap", true);
        return errno != 0 ? -errno : super.munmap(address, length);
    }

    private int storm() {
        Weather now = weather.get();
        if (now.retriesLeft > 0) {
            return --now.retriesLeft > 0 ? now.errno : 0;
        }
        Fault.Storm storm = faults.strike(Fault.Storm.class, _ -> true);
        if (storm == null) {
            return 0;
        }
        now.errno = storm.errno();
        now.retriesLeft = storm.length();
        return now.errno;
    }

    private int refusal(String call, boolean isRelease) {
        if (faults.isLost && !isRelease) {
            return Errno.ENODEV;
        }
        Fault.Fail fail = faults.strike(Fault.Fail.class, fault -> CallNames.matchesNodeCall(fault.call(), call));
        return fail == null ? 0 : fail.errno();
    }

    private static boolean isRelease(@Nullable Ioctl ioctl) {
        return ioctl == Ioctl.GEM_CLOSE || ioctl == Ioctl.GEM_CONTEXT_DESTROY;
    }

    private synchronized int create(int request, MemorySegment argument, U64 size, U32 handle) {
        if (size.get(argument) > limitBytes() - usedBytes) {
            return -Errno.ENOMEM;
        }
        int result = super.ioctl(request, argument);
        if (result == 0) {
            sizes.put(handle.get(argument), size.get(argument));
            usedBytes += size.get(argument);
        }
        return result;
    }

    private synchronized int closeObject(int request, MemorySegment argument) {
        Long size = sizes.remove(Gem.Close.HANDLE.get(argument));
        usedBytes -= size == null ? 0 : size;
        return super.ioctl(request, argument);
    }

    private synchronized int aperture(int request, MemorySegment argument) {
        int result = super.ioctl(request, argument);
        if (result == 0) {
            lower(Device.GetAperture.APER_SIZE, argument, limitBytes());
            lower(Device.GetAperture.APER_AVAILABLE_SIZE, argument, Math.max(0, limitBytes() - usedBytes));
        }
        return result;
    }

    private static void lower(U64 member, MemorySegment argument, long most) {
        member.set(argument, Math.min(member.get(argument), most));
    }

    private long limitBytes() {
        Fault.MemoryLimit limit = faults.standing(Fault.MemoryLimit.class);
        return limit == null ? Long.MAX_VALUE : limit.bytes();
    }
}

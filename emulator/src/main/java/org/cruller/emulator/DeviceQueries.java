package org.cruller.emulator;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.cruller.intel.drm.Errno.EINVAL;

import java.lang.foreign.MemorySegment;
import org.cruller.intel.IntelDriver;
import org.cruller.intel.drm.Device;
import org.cruller.intel.gen9.Registers;

/** Answers the requests that ask what the device is. */
final class DeviceQueries {
    private static final int REVISION = 6;
    private static final int FULL_48_BIT_ADDRESSES = 3;
    private static final int SUBSLICES = 3;
    private static final int EXECUTION_UNITS = 24;

    private final GpuClock clock;
    private final HostPages pages;

    DeviceQueries(GpuClock clock, HostPages pages) {
        this.clock = clock;
        this.pages = pages;
    }

    void version(MemorySegment version) {
        byte[] name = Device.Version.I915.getBytes(US_ASCII);
        long room = Math.clamp(Device.Version.NAME_LEN.get(version), 0, name.length);
        long address = Device.Version.NAME.get(version);
        if (address != 0) {
            Host.at(address, room).copyFrom(MemorySegment.ofArray(name).asSlice(0, room));
        }
        Device.Version.VERSION_MAJOR.set(version, 1);
        Device.Version.VERSION_MINOR.set(version, 6);
        Device.Version.NAME_LEN.set(version, name.length);
        Device.Version.DATE_LEN.set(version, 0);
        Device.Version.DESC_LEN.set(version, 0);
    }

    void parameter(MemorySegment request) {
        int value =
                switch (Device.GetParam.PARAM.get(request)) {
                    case Device.GetParam.CHIPSET_ID -> IntelDriver.SKYLAKE_GT2;
                    case Device.GetParam.REVISION -> REVISION;
                    case Device.GetParam.HAS_ALIASING_PPGTT -> FULL_48_BIT_ADDRESSES;
                    case Device.GetParam.SUBSLICE_TOTAL -> SUBSLICES;
                    case Device.GetParam.EU_TOTAL -> EXECUTION_UNITS;
                    case Device.GetParam.CS_TIMESTAMP_FREQUENCY -> GpuClock.TICKS_PER_SECOND;
                    case Device.GetParam.HAS_EXECBUF2,
                            Device.GetParam.HAS_LLC,
                            Device.GetParam.HAS_WAIT_TIMEOUT,
                            Device.GetParam.HAS_EXEC_NO_RELOC,
                            Device.GetParam.HAS_EXEC_HANDLE_LUT,
                            Device.GetParam.HAS_EXEC_SOFTPIN,
                            Device.GetParam.HAS_EXEC_BATCH_FIRST -> 1;
                    default -> throw new Refusal(EINVAL);
                };
        Host.at(Device.GetParam.VALUE.get(request), Integer.BYTES).set(JAVA_INT_UNALIGNED, 0, value);
    }

    void aperture(MemorySegment request) {
        Device.GetAperture.APER_SIZE.set(request, pages.limitBytes());
        Device.GetAperture.APER_AVAILABLE_SIZE.set(request, pages.freeBytes());
    }

    /** The clock is the only register that the kernel lets a process read. */
    void register(MemorySegment request) {
        long offset = Device.RegRead.OFFSET.get(request);
        Refusal.unless((offset & ~Device.RegRead.IN_HALVES) == Registers.TIMESTAMP, EINVAL);
        Device.RegRead.VAL.set(request, clock.ticks());
    }
}

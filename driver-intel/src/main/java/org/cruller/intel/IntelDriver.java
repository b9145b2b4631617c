package org.cruller.intel;

import static org.cruller.runtime.driver.DriverException.Reason.INVALID_ARGUMENT;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.LongFunction;
import org.cruller.backend.exec.Finding;
import org.cruller.backend.gen9.zebin.Gen9Mode;
import org.cruller.intel.drm.Device;
import org.cruller.intel.drm.Drm;
import org.cruller.intel.gen9.SurfaceState;
import org.cruller.runtime.driver.DeviceInfo;
import org.cruller.runtime.driver.Driver;
import org.cruller.runtime.driver.DriverBuffer;
import org.cruller.runtime.driver.DriverException;
import org.cruller.runtime.driver.Gpgpu;
import org.jspecify.annotations.Nullable;

/** The callback table for a Skylake GT2 behind an i915 node, real or emulated. */
public final class IntelDriver implements Driver {
    /** The PCI device id of HD Graphics 530. */
    public static final int SKYLAKE_GT2 = 0x1912;

    /** How many the driver keeps busy. */
    public static final int EXECUTION_UNITS = 24;

    private static final int INTEL = 0x8086;
    private static final int NOMINAL_MEGAHERTZ = 1150;

    private final I915 i915;
    private final DeviceInfo info;
    private final DeviceClock clock;
    private final BufferManager buffers;
    private final Launches launches;
    private boolean isClosed;

    /**
     * Takes over the node, and closes it if it cannot be driven.
     *
     * @param name what users see the device as
     * @param computeUnits how many work-groups the device runs at once
     */
    public static IntelDriver open(Drm drm, String name, int computeUnits) {
        return open(drm, name, computeUnits, null);
    }

    /** As the other form, for a node that can say what it found in the batch at an address, once that has ended. */
    public static IntelDriver open(
            Drm drm, String name, int computeUnits, @Nullable LongFunction<List<Finding>> findings) {
        return open(drm, name, computeUnits, findings, false);
    }

    /** As the first form, for kernels whose images are the zebins of Intel's compiler. Only these suit a real GPU. */
    public static IntelDriver openForGen9Code(Drm drm, String name, int computeUnits) {
        return open(drm, name, computeUnits, null, true);
    }

    private static IntelDriver open(
            Drm drm,
            String name,
            int computeUnits,
            @Nullable LongFunction<List<Finding>> findings,
            boolean runsGen9Code) {
        try {
            return new IntelDriver(new I915(drm), name, computeUnits, findings, runsGen9Code);
        } catch (DriverException e) {
            drm.close();
            throw e;
        }
    }

    private IntelDriver(
            I915 i915,
            String name,
            int computeUnits,
            @Nullable LongFunction<List<Finding>> findings,
            boolean runsGen9Code) {
        this.i915 = i915;
        checkDevice(i915);
        clock = new DeviceClock(
                i915, i915.parameter(Device.GetParam.CS_TIMESTAMP_FREQUENCY), new DeviceClock.HostNanos());
        long memoryBytes = i915.apertureBytes();
        info = new DeviceInfo(
                name,
                "Cruller",
                INTEL,
                computeUnits,
                NOMINAL_MEGAHERTZ,
                memoryBytes,
                runsGen9Code ? Math.min(memoryBytes / 2, Gen9Mode.MAX_BUFFER_BYTES) : memoryBytes / 2,
                SurfaceState.MAX_IMAGE_SIDE,
                clock.resolutionNanos());
        buffers = new BufferManager(i915);
        launches = new Launches(i915, buffers, clock, findings, runsGen9Code);
    }

    @Override
    public DeviceInfo info() {
        return info;
    }

    @Override
    public DriverBuffer alloc(String name, long size) {
        return buffers.allocate(name, size);
    }

    @Override
    public DriverBuffer allocUserptr(String name, MemorySegment memory) {
        return buffers.wrap(name, memory);
    }

    @Override
    public Gpgpu newGpgpu() {
        return launches.create();
    }

    @Override
    public long timestamp() {
        return clock.nanos();
    }

    @Override
    public synchronized void close() {
        if (!isClosed) {
            isClosed = true;
            launches.close();
            buffers.close();
            i915.close();
        }
    }

    private static void checkDevice(I915 i915) {
        String driver = i915.driverName();
        if (!driver.equals(Device.Version.I915)) {
            throw new DriverException(INVALID_ARGUMENT, "the node belongs to " + driver + ", not to i915");
        }
        int chipset = i915.parameter(Device.GetParam.CHIPSET_ID);
        if (chipset != SKYLAKE_GT2
                && (!Chips.isGen9(chipset) || i915.parameter(Device.GetParam.EU_TOTAL) < EXECUTION_UNITS)) {
            throw new DriverException(
                    INVALID_ARGUMENT,
                    "the device is " + Chips.describe(chipset)
                            + ", and the driver needs a Gen9 GPU, from Skylake to Comet" + " Lake, with "
                            + EXECUTION_UNITS + " execution units or more");
        }
        if (i915.parameter(Device.GetParam.HAS_EXEC_SOFTPIN) == 0) {
            throw new DriverException(INVALID_ARGUMENT, "the kernel cannot pin buffers at fixed addresses");
        }
    }
}

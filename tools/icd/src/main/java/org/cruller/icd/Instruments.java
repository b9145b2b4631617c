package org.cruller.icd;

import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.cruller.backend.exec.Finding;
import org.cruller.emulator.DeviceListener;
import org.cruller.emulator.EmulatorProvider;
import org.cruller.emulator.TestBench;
import org.cruller.emulator.fault.Faults;
import org.cruller.perf.KernelTimer;
import org.cruller.perf.Statistics;
import org.cruller.runtime.Device;
import org.cruller.runtime.ErrorCode;
import org.cruller.runtime.OpenClException;
import org.cruller.runtime.RuntimeListener;
import org.cruller.runtime.driver.Driver;
import org.cruller.runtime.driver.DriverProvider;
import org.jspecify.annotations.Nullable;

/** A device whose faults, findings and kernel times the host can reach, through {@code cruller.h}. */
final class Instruments {
    private final Library library;
    private final Queue<Finding> untaken = new ConcurrentLinkedQueue<>();
    private final Device device;
    private Faults faults = new Faults();
    private KernelTimer timer;
    private volatile boolean isExiting;

    Instruments(Map<String, String> environment, Library library) {
        if (DriverProvider.asksForRemote(environment)) {
            throw new OpenClException(ErrorCode.DEVICE_NOT_AVAILABLE, "A remote device has no instruments");
        }
        this.library = library;
        device = Device.open(this::openDriver, environment);
        timer = KernelTimer.start(device);
    }

    Device device() {
        return device;
    }

    /** Takes over the findings of a device with checks, so that only those left at exit fail the process. */
    void holdBackFailure() {
        device.setFindingHandler(this::keep);
        device.addListener(new RuntimeListener() {
            @Override
            public void detach() {
                isExiting = true;
                failIfFindingsAreLeft();
            }
        });
    }

    void addFaults(String rules) {
        try {
            faults.add(rules);
        } catch (IllegalArgumentException e) {
            throw Call.invalidValue(String.valueOf(e.getMessage()));
        }
    }

    void clearFaults() {
        faults.clear();
    }

    @Nullable
    Finding takeFinding() {
        return untaken.poll();
    }

    /** As {@code cruller_times} has them. */
    synchronized long[] times(String kernelName) {
        Statistics times = timer.statisticsOf(kernelName).orElse(new Statistics(0, 0, 0, 0, 0, 0, 0, 0));
        return new long[] {times.count(), times.total(), times.min(), times.p50(), times.p90(), times.p99(), times.max()
        };
    }

    synchronized void resetTimes() {
        KernelTimer old = timer;
        timer = KernelTimer.start(device);
        device.removeListener(old);
    }

    private Driver openDriver(Map<String, String> environment) {
        TestBench bench = TestBench.fromEnvironment(environment);
        faults = bench.faults();
        return EmulatorProvider.open(bench, new DeviceListener() {
            @Override
            public void found(Finding finding) {
                keep(finding);
            }

            @Override
            public void batchFailed(String reason) {
                System.err.println("cruller: the device was reset: " + reason);
            }
        });
    }

    /** It is printed at once, since a host that crashes would never take it. */
    private void keep(Finding finding) {
        System.err.println("cruller: " + finding.describe());
        untaken.add(finding);
        failIfFindingsAreLeft();
    }

    private void failIfFindingsAreLeft() {
        if (isExiting && !untaken.isEmpty()) {
            library.failProcess();
        }
    }
}

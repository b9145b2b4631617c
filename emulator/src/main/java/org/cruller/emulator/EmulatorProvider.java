package org.cruller.emulator;

import java.util.Map;
import org.cruller.backend.exec.Finding;
import org.cruller.backend.gen9.zebin.Gen9Mode;
import org.cruller.intel.IntelDriver;
import org.cruller.intel.drm.Drm;
import org.cruller.runtime.driver.Driver;
import org.cruller.runtime.driver.DriverException;
import org.cruller.runtime.driver.DriverException.Reason;
import org.cruller.runtime.driver.DriverProvider;

/** Opens the Intel driver on a new emulated node. */
public final class EmulatorProvider implements DriverProvider {
    private static final String THREADS_VARIABLE = "CRULLER_THREADS";

    @Override
    public Driver open(Map<String, String> environment) {
        return open(TestBench.fromEnvironment(environment), new StderrListener());
    }

    /** Opens a device with the bench's instruments on it, configured by the bench's variables. */
    public static Driver open(TestBench bench, DeviceListener listener) {
        int threads = threads(bench.environment());
        if (Gen9Mode.isAskedFor(bench.environment())) {
            return bench.wrap(Gen9Devices.open(bench, threads, listener));
        }
        // With checks on, the runtime decides which findings are shown, and how.
        boolean checks = "1".equals(bench.environment().get(Finding.CHECK_VARIABLE));
        BatchFindings findings = new BatchFindings(listener, !checks);
        bench.supervise(findings);
        Drm node = bench.openNode(threads, findings);
        return bench.wrap(IntelDriver.open(node, "Cruller emulated Gen9 GPU", threads, findings));
    }

    /** A node for some other driver, which reports to the user. */
    public static Drm openNode(TestBench bench) {
        return new HugeUserPages(bench.openNode(threads(bench.environment()), new StderrListener()));
    }

    static int threads(Map<String, String> environment) {
        String setting = environment.getOrDefault(THREADS_VARIABLE, "").strip();
        if (setting.isEmpty()) {
            return Math.min(Runtime.getRuntime().availableProcessors(), EmulatedNode.MAX_THREADS);
        }
        int threads = setting.matches("[0-9]{1,9}") ? Integer.parseInt(setting) : 0;
        if (threads < 1 || threads > EmulatedNode.MAX_THREADS) {
            throw new DriverException(
                    Reason.INVALID_ARGUMENT,
                    THREADS_VARIABLE + " must be a number from 1 to " + EmulatedNode.MAX_THREADS + ", not \"" + setting
                            + "\"");
        }
        return threads;
    }
}

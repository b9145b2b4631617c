package org.cruller.emulator;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.cruller.backend.gen9.zebin.Gen9Mode;
import org.cruller.intel.IntelDriver;
import org.cruller.intel.drm.Drm;
import org.cruller.intel.drm.RenderNode;
import org.cruller.runtime.driver.Driver;
import org.cruller.runtime.driver.DriverException;

/** Opens the driver for real Gen9 code, on the emulator or on the render node that the user names. */
final class Gen9Devices {
    /** These instrument Cruller's IR, which Gen9 code has none of. */
    private static final List<String> NEED_IR =
            List.of("CRULLER_CHECK", "CRULLER_REPORT", "OCL_PROFILING_LOG", "OCL_PROFILING_LINES");

    private Gen9Devices() {}

    static Driver open(TestBench bench, int threads, DeviceListener listener) {
        Map<String, String> environment = bench.environment();
        refuseInstruments(environment);
        String path = environment.getOrDefault(Gen9Mode.DEVICE_VARIABLE, "");
        if (path.isEmpty()) {
            return IntelDriver.openForGen9Code(bench.openNode(threads, listener), "Cruller emulated Gen9 GPU", threads);
        }
        try {
            Drm node = bench.wrap(new RenderNode(Path.of(path)));
            return IntelDriver.openForGen9Code(node, "Gen9 GPU at " + path, IntelDriver.EXECUTION_UNITS);
        } catch (IOException e) {
            throw new DriverException(DriverException.Reason.INVALID_ARGUMENT, String.valueOf(e.getMessage()));
        }
    }

    private static void refuseInstruments(Map<String, String> environment) {
        for (String variable : NEED_IR) {
            if (!List.of("", "0")
                    .contains(environment.getOrDefault(variable, "").strip())) {
                throw new DriverException(
                        DriverException.Reason.INVALID_ARGUMENT, variable + " does not work with Gen9 code");
            }
        }
    }
}

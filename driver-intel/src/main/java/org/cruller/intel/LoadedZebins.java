package org.cruller.intel;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.util.Map;
import java.util.WeakHashMap;
import org.cruller.backend.gen9.zebin.Relocation;
import org.cruller.backend.gen9.zebin.Zebin;
import org.cruller.backend.gen9.zebin.ZebinKernel;
import org.cruller.runtime.driver.DeviceKernel;
import org.cruller.runtime.driver.DriverBuffer;
import org.cruller.runtime.driver.DriverException;

/** The kernels of Gen9 code that have been launched. Each runs where it lies in its zebin, once that is relocated. */
final class LoadedZebins {
    private final Map<DriverBuffer, ZebinKernel> byCode = new WeakHashMap<>();

    synchronized ZebinKernel of(DeviceKernel kernel) {
        return byCode.computeIfAbsent(
                kernel.code(), code -> load(code, kernel.info().name()));
    }

    private static ZebinKernel load(DriverBuffer code, String name) {
        try {
            ZebinKernel kernel = new Zebin(code.map().toArray(JAVA_BYTE)).kernel(name);
            for (Relocation relocation : kernel.relocations()) {
                relocation.apply(code.map(), code.gpuAddress());
            }
            return kernel;
        } catch (IllegalArgumentException e) {
            throw new DriverException(
                    DriverException.Reason.INVALID_ARGUMENT,
                    "the code of " + name + " cannot be used: " + e.getMessage());
        }
    }
}

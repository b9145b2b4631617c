package org.cruller.perf;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import org.cruller.runtime.Device;

/** The timer that the environment asks for. It reports when the device is closed or the process exits. */
final class ExitReport extends KernelTimer {
    private final Device device;

    /** As in Beignet, only the first character counts, and an empty value is the highest level. */
    private final String level;

    private final String jsonFile;

    ExitReport(Device device) {
        this.device = device;
        level = device.environment().getOrDefault(FromEnvironment.LEVEL, "0");
        jsonFile = device.environment().getOrDefault(FromEnvironment.JSON, "");
    }

    @Override
    public boolean attach(Device device) {
        return !level.startsWith("0") || !jsonFile.isEmpty();
    }

    @Override
    public void detach() {
        KernelTimes times = times();
        if (times.contexts().isEmpty()) {
            return;
        }
        if (!level.startsWith("0")) {
            Console.print(device, level.startsWith("1") ? times.summaryReport() : times.detailReport());
        }
        if (!jsonFile.isEmpty()) {
            append(times.toJson() + "\n");
        }
    }

    /** One write at the file's end, so that the lines of several processes stay whole. */
    private void append(String line) {
        try (OutputStream file = new FileOutputStream(jsonFile, true)) {
            file.write(line.getBytes(UTF_8));
        } catch (IOException e) {
            Console.warn("cannot write the report of " + FromEnvironment.JSON + ": " + e.getMessage());
        }
    }
}

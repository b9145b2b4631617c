package org.cruller.perf;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import org.cruller.runtime.Device;
import org.jspecify.annotations.Nullable;

/**
 * The timer that each device finds as a service. If the environment asks for it, it reports when the device is closed
 * or the process exits; otherwise it does not attach.
 */
public final class ExitReport extends KernelTimer {
    private static final String LEVEL_VARIABLE = "OCL_OUTPUT_KERNEL_PERF";
    private static final String JSON_VARIABLE = "CRULLER_PERF_JSON";

    private @Nullable Device device;

    /** For {@link java.util.ServiceLoader}. */
    public ExitReport() {}

    @Override
    public boolean attach(Device device) {
        this.device = device;
        return !level().startsWith("0") || !jsonFile().isEmpty();
    }

    @Override
    public void detach() {
        KernelTimes times = times();
        if (times.contexts().isEmpty()) {
            return;
        }
        if (!level().startsWith("0")) {
            print(level().startsWith("1") ? times.summaryReport() : times.detailReport());
        }
        if (!jsonFile().isEmpty()) {
            append(times.toJson() + "\n");
        }
    }

    /** As in Beignet, only the first character counts, and an empty value is the highest level. */
    private String level() {
        return requireNonNull(device).environment().getOrDefault(LEVEL_VARIABLE, "0");
    }

    private String jsonFile() {
        return requireNonNull(device).environment().getOrDefault(JSON_VARIABLE, "");
    }

    private void print(String report) {
        try {
            OutputStream output = requireNonNull(device).output();
            output.write(report.getBytes(UTF_8));
            output.flush();
        } catch (IOException e) {
            complain(LEVEL_VARIABLE, e);
        }
    }

    /** One write at the file's end, so that the lines of several processes stay whole. */
    private void append(String line) {
        try (OutputStream file = new FileOutputStream(jsonFile(), true)) {
            file.write(line.getBytes(UTF_8));
        } catch (IOException e) {
            complain(JSON_VARIABLE, e);
        }
    }

    private static void complain(String variable, IOException cause) {
        System.err.println("cruller: cannot write the report of " + variable + ": " + cause.getMessage());
    }
}

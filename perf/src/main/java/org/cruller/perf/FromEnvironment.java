package org.cruller.perf;

import java.util.Map;
import org.cruller.runtime.Device;
import org.cruller.runtime.ErrorCode;
import org.cruller.runtime.OpenClException;
import org.cruller.runtime.RuntimeListener;

/**
 * The service that each device finds. It starts the tools that the environment asks for and does not attach itself, so
 * that no other class here is loaded unless it is wanted.
 */
public final class FromEnvironment implements RuntimeListener {
    static final String LEVEL = "OCL_OUTPUT_KERNEL_PERF";
    static final String JSON = "CRULLER_PERF_JSON";
    static final String LOG = "OCL_PROFILING_LOG";
    static final String LINES = "OCL_PROFILING_LINES";
    public static final String TRACE = "CRULLER_TRACE";
    static final String REPORT = "CRULLER_REPORT";

    /** For {@link java.util.ServiceLoader}. */
    public FromEnvironment() {}

    @Override
    public boolean attach(Device device) {
        Map<String, String> environment = device.environment();
        String log = environment.getOrDefault(LOG, "");
        String lines = environment.getOrDefault(LINES, "").strip();
        if (!lines.isEmpty()) {
            try {
                device.addListener(new LineReport(device, LineSelection.parse(lines)));
            } catch (IllegalArgumentException e) {
                throw new OpenClException(ErrorCode.DEVICE_NOT_AVAILABLE, LINES + ": " + e.getMessage(), e);
            }
        }
        if (environment.containsKey(LEVEL) || environment.containsKey(JSON)) {
            device.addListener(new ExitReport(device));
        }
        // Beignet reads a number and clamps it to 0 or 1.
        if (!log.isEmpty() && log.matches("\\s*\\+?0*[1-9](?s).*")) {
            device.addListener(new LogPrinter(device));
        }
        if (!environment.getOrDefault(TRACE, "").isEmpty()) {
            device.addListener(new ChromeTrace(environment.getOrDefault(TRACE, "")));
        }
        if (!environment.getOrDefault(REPORT, "").isEmpty()) {
            device.addListener(new HtmlReport(
                    environment.getOrDefault(REPORT, ""), LineSelection.parse(lines.isEmpty() ? "*" : lines)));
        }
        return false;
    }
}

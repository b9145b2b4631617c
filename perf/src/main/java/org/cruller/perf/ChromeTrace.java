package org.cruller.perf;

import java.nio.file.Path;
import org.cruller.runtime.Device;

/** Writes a device's calls, builds and commands in Chrome's trace event format. */
public final class ChromeTrace extends Activity {
    private final TraceFile file;

    ChromeTrace(String path) {
        file = new TraceFile(path);
    }

    /** Traces until it is removed or the device is closed. An existing trace is added to, and no other file is touched. */
    public static ChromeTrace start(Device device, Path file) {
        ChromeTrace trace = new ChromeTrace(file.toString());
        device.addListener(trace);
        return trace;
    }

    @Override
    public synchronized void detach() {
        file.flush();
    }

    @Override
    void add(Span span) {
        file.add(span);
    }

    @Override
    void link(String reason, Span.Track from, long time, Span command) {
        file.link(reason, from, time, command);
    }
}

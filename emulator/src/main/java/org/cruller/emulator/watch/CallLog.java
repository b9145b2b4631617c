package org.cruller.emulator.watch;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Locale;
import java.util.function.Consumer;

/** Writes a line for each call, at once and in one piece, so that a crash loses none and processes can share a file. */
public final class CallLog implements Consumer<Call> {
    private static final String STDERR = "1";

    private final long origin = System.nanoTime();
    private final String destination;
    private final OutputStream out;
    private final boolean isRepeatable;
    private boolean hasFailed;

    /** The destination is a file to append to, or {@code 1} for stderr. */
    public CallLog(String destination, boolean isRepeatable) throws IOException {
        this.destination = destination;
        this.isRepeatable = isRepeatable;
        out = destination.equals(STDERR) ? System.err : new FileOutputStream(destination, true);
    }

    @Override
    public synchronized void accept(Call call) {
        String line = (call.isCallback() ? "" : "  ") + call;
        if (!isRepeatable) {
            line = String.format(
                    Locale.ROOT,
                    "%.6f %s <%.1f us in %s>",
                    (System.nanoTime() - origin) / 1e9,
                    line,
                    call.time().toNanos() / 1e3,
                    Thread.currentThread().getName());
        }
        try {
            out.write(((destination.equals(STDERR) ? "cruller: " : "") + line + "\n").getBytes(UTF_8));
        } catch (IOException e) {
            if (!hasFailed) {
                System.err.println("cruller: cannot write the driver log " + destination + ": " + e.getMessage());
            }
            hasFailed = true;
        }
    }
}

package org.cruller.backend.toolchain;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A running tool, or a pipeline of them, that waits for its input. Closing it ends whatever still runs. */
public final class Child implements AutoCloseable {
    /**
     * What a child left.
     *
     * @param status the first exit status that is not 0, or 0
     * @param errors what all its processes wrote to standard error
     */
    @SuppressWarnings("ArrayRecordComponent") // Handed over once, never compared.
    public record Result(int status, byte[] output, String errors) {}

    private final String name;
    private final List<Process> processes;

    Child(String name, List<Process> processes) {
        this.name = name;
        this.processes = processes;
    }

    /**
     * Feeds the child and waits for its end.
     *
     * @throws IOException if it ran past the limit, and was therefore killed
     */
    public Result finish(byte[] input, Duration limit) throws IOException {
        long deadline = System.nanoTime() + limit.toNanos();
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        List<Pump> pumps = new ArrayList<>();
        pumps.add(new Pump(new ByteArrayInputStream(input), processes.getFirst().getOutputStream()));
        pumps.add(new Pump(processes.getLast().getInputStream(), output));
        for (Process process : processes) {
            pumps.add(new Pump(process.getErrorStream(), errors));
        }
        try (this) {
            for (Pump pump : pumps) {
                pump.start();
            }
            int status = 0;
            for (Process process : processes) {
                if (!process.waitFor(deadline - System.nanoTime(), TimeUnit.NANOSECONDS)) {
                    throw new IOException(name + " did not finish within " + limit.toSeconds() + " seconds");
                }
                status = status != 0 ? status : process.exitValue();
            }
            for (Pump pump : pumps) {
                pump.join();
            }
            return new Result(status, output.toByteArray(), errors.toString(UTF_8));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Interrupted while waiting for " + name);
        }
    }

    @Override
    public void close() {
        for (Process process : processes) {
            process.destroyForcibly();
        }
    }

    /** Each pipe has a thread, since any of them can fill up and stall the child. */
    private static final class Pump extends Thread {
        private final InputStream from;
        private final OutputStream to;

        Pump(InputStream from, OutputStream to) {
            super("cruller-pipe");
            this.from = from;
            this.to = to;
            setDaemon(true);
        }

        @Override
        public void run() {
            try (from;
                    to) {
                from.transferTo(to);
            } catch (IOException e) {
                // The child ended early, and its exit status says why.
            }
        }
    }
}

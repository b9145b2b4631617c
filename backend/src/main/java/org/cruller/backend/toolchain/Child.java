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

    /** Beside time, these stop a tool that runs away: a few lines of macros can expand without end. */
    private static final long MOST_MEMORY_BYTES = 4L << 30;

    private static final int MOST_OUTPUT_BYTES = 256 << 20;
    private static final long WATCH_MILLIS = 100;

    private final String name;
    private final List<List<String>> commands;
    private final List<Process> processes;

    Child(String name, List<List<String>> commands) throws IOException {
        this.name = name;
        this.commands = commands;
        List<ProcessBuilder> builders = new ArrayList<>();
        for (List<String> command : commands) {
            ProcessBuilder builder = new ProcessBuilder(command);
            // The host's sanitizers, shims and own LLVM are not meant for our tools.
            builder.environment().remove("LD_PRELOAD");
            builder.environment().remove("LD_LIBRARY_PATH");
            builders.add(builder);
        }
        processes = ProcessBuilder.startPipeline(builders);
    }

    /**
     * Feeds the child and waits for its end.
     *
     * @throws IOException if it ran past the time limit, or took too much memory or wrote too much, and was therefore killed
     */
    public Result finish(byte[] input, Duration limit) throws IOException {
        return finish(input, limit, MOST_MEMORY_BYTES);
    }

    Result finish(byte[] input, Duration limit, long mostMemoryBytes) throws IOException {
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
                while (System.nanoTime() - deadline >= 0 || !process.waitFor(WATCH_MILLIS, TimeUnit.MILLISECONDS)) {
                    if (System.nanoTime() - deadline >= 0) {
                        throw new IOException(name + " did not finish within " + limit.toSeconds() + " seconds");
                    } else if (ProcessState.residentBytes(process) > mostMemoryBytes) {
                        throw new IOException(name + " took more than " + (mostMemoryBytes >> 20) + " MiB of memory");
                    } else if (output.size() + errors.size() > MOST_OUTPUT_BYTES) {
                        throw new IOException(name + " wrote more than " + (MOST_OUTPUT_BYTES >> 20) + " MiB");
                    } else if (!pumps.getFirst().isAlive() && ProcessState.awaitsInput(processes.getFirst())) {
                        // The host has forked since the start, and its child keeps our end of the pipe open.
                        close();
                        return new Child(name, commands).finish(input, limit, mostMemoryBytes);
                    }
                }
                status = status != 0 ? status : process.exitValue();
            }
            for (Pump pump : pumps) {
                pump.join();
            }
            // A host that ignores SIGCHLD, or reaps every child, takes the status, and Java then reports 0.
            boolean hasFailedUnseen = status == 0 && output.size() == 0 && errors.size() > 0;
            return new Result(hasFailedUnseen ? 1 : status, output.toByteArray(), errors.toString(UTF_8));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("Interrupted while waiting for " + name);
        }
    }

    long firstProcessId() {
        return processes.getFirst().pid();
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

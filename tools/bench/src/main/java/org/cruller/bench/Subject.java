package org.cruller.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A column of the table: a platform, or Cruller with some options, in a {@link Worker} of its own. */
final class Subject implements AutoCloseable {
    private final ProcessBuilder command;
    private final String options;
    private final boolean isPeer;
    private Process worker;
    private final String platform;

    /**
     * @param prefix the command that gives the worker its platform
     * @param library a peer's; null for Cruller
     * @throws IOException with the cause, if that platform has no device
     */
    Subject(List<String> prefix, String options, @Nullable String library, Path scratch) throws IOException {
        this.options = options;
        this.isPeer = library != null;
        command = new ProcessBuilder(prefix.toArray(new String[0])).redirectError(ProcessBuilder.Redirect.INHERIT);
        command.command()
                .addAll(List.of(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "--enable-native-access=ALL-UNNAMED",
                        "-XX:+UseSerialGC",
                        "-XX:ErrorFile=" + scratch.resolve("crash-%p.log"),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Worker.class.getName()));
        if (library != null) {
            command.command().add(library);
        }
        // Each build is of a new source, which would only crowd the user's caches.
        for (String variable : List.of("CRULLER_CACHE_DIR", "POCL_CACHE_DIR")) {
            command.environment().put(variable, scratch.resolve(variable).toString());
        }
        worker = command.start();
        platform = answer(worker);
    }

    String name() {
        return options.isEmpty() ? platform : platform + " " + options;
    }

    boolean isPeer() {
        return isPeer;
    }

    /** @throws IOException with the cause. A worker that has crashed is replaced for the next request */
    Measurement measure(String request) throws IOException {
        if (!worker.isAlive()) {
            worker = command.start();
            answer(worker);
        }
        Writer requests = worker.outputWriter(UTF_8);
        requests.write(request + "\n");
        requests.flush();
        return Measurement.parse(answer(worker));
    }

    @Override
    public void close() throws IOException {
        worker.getOutputStream().close();
        worker.inputReader(UTF_8).transferTo(Writer.nullWriter());
        worker.onExit().join();
    }

    private static String answer(Process worker) throws IOException {
        BufferedReader lines = worker.inputReader(UTF_8);
        for (String line = lines.readLine(); line != null; line = lines.readLine()) {
            if (line.startsWith(Worker.ANSWER)) {
                return line.substring(Worker.ANSWER.length());
            } else if (line.startsWith(Worker.FAILURE)) {
                throw new IOException(line.substring(Worker.FAILURE.length()));
            }
        }
        throw new IOException(
                "its process ended with status " + worker.onExit().join().exitValue());
    }
}

package org.cruller.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A program that has run to its end. */
record Run(int status, String out, String err) {
    /** Tests run in their module's folder. */
    static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

    static final Path DIST = ROOT.resolve("tools/cli/target/dist");
    static final String LAUNCHER = ROOT.resolve("cruller").toString();

    /** Only a hang gets this far. */
    private static final int PATIENCE_MINUTES = 3;

    static Run cruller(Object... arguments) {
        return of(command(LAUNCHER, arguments));
    }

    static boolean isInstalled(String program) {
        return of(command("sh", "-c", "command -v " + program)).status() == 0;
    }

    static ProcessBuilder command(Object program, Object... arguments) {
        List<String> words = new ArrayList<>(List.of(program.toString()));
        for (Object argument : arguments) {
            words.add(argument.toString());
        }
        return new ProcessBuilder(words);
    }

    static Run of(ProcessBuilder command) {
        try {
            Path out = Files.createTempFile(Path.of("target"), "run", ".out");
            Path err = Files.createTempFile(Path.of("target"), "run", ".err");
            Process process = command.redirectOutput(out.toFile())
                    .redirectError(err.toFile())
                    .start();
            process.getOutputStream().close();
            boolean ended = process.waitFor(PATIENCE_MINUTES, TimeUnit.MINUTES);
            int status = process.destroyForcibly().waitFor();
            Run run = new Run(status, Files.readString(out), Files.readString(err));
            Files.delete(out);
            Files.delete(err);
            assertThat(ended).as("%s hung: %s", command.command(), run).isTrue();
            return run;
        } catch (IOException | InterruptedException e) {
            throw new AssertionError("Cannot run " + command.command(), e);
        }
    }

    /** Checks that the program succeeded with nothing on stderr, and gives its stdout. */
    String cleanOutput() {
        assertThat(status).as("the status of %s", this).isZero();
        assertThat(err).isEmpty();
        return out;
    }
}

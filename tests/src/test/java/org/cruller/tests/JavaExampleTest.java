package org.cruller.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The program in {@code docs/java-api.md}, run as that page says. */
class JavaExampleTest {
    private static final Path EXAMPLE = Run.ROOT.resolve("examples/Saxpy.java");
    private static final String RESULT = "[12.0, 24.0, 36.0, 48.0]\n";

    @Test
    void shouldPrintWhatTheManualSays() throws IOException {
        assertThat(Run.of(java(EXAMPLE)).cleanOutput()).isEqualTo(RESULT);
        assertThat(Run.ROOT.resolve("docs/java-api.md")).content().contains(Files.readString(EXAMPLE));
    }

    @Test
    void shouldReportKernelTimesWhenTheJvmExitsWithTheDeviceOpen(@TempDir Path folder) throws IOException {
        String source = Files.readString(EXAMPLE).replace("(values));\n    }", "(values));\nSystem.exit(3);\n}");
        ProcessBuilder command = java(Files.writeString(folder.resolve("Exits.java"), source));
        command.environment().put("OCL_OUTPUT_KERNEL_PERF", "1");
        Run run = Run.of(command);
        assertThat(run.status()).as("%s", run).isEqualTo(3);
        assertThat(run.out())
                .startsWith(RESULT + "[------------ CONTEXT    0")
                .containsOnlyOnce("Kernel Name: saxpy")
                .contains("Count: 1 ");
    }

    private static ProcessBuilder java(Path source) {
        return Run.command(
                Run.DIST.resolve("jdk/bin/java"),
                "--enable-native-access=ALL-UNNAMED",
                "-cp",
                Run.DIST.resolve("lib/*"),
                source);
    }
}

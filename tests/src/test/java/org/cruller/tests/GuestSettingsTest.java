package org.cruller.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Cruller must work in the locale, limits and folders that it finds, and leave them as they are. */
class GuestSettingsTest {
    private static final Path HOST = CClient.build("host_settings");

    @ParameterizedTest
    @EnumSource
    void shouldKeepTheHostsSettings(Loading loading) {
        assertThat(loading.run(HOST, "keep-settings").cleanOutput()).isEmpty();
        assertThat(loading.run(HOST, "keep-floating-point-mode").cleanOutput()).isEmpty();
    }

    @Test
    void shouldWriteNumbersWithAPointInAGermanLocale(@TempDir Path locales) {
        assumeTrue(Files.exists(Path.of("/usr/share/i18n/locales/de_DE")), "The locales' sources are not installed");
        Run.of(Run.command("localedef", "-i", "de_DE", "-f", "ISO-8859-1", locales.resolve("de_DE")))
                .cleanOutput();
        for (Loading loading : Loading.values()) {
            ProcessBuilder host = loading.command(HOST, "print-in-own-locale");
            host.environment()
                    .putAll(Map.of("LOCPATH", locales.toString(), "LC_ALL", "de_DE", "OCL_OUTPUT_KERNEL_PERF", "1"));

            assertThat(Run.of(host).cleanOutput())
                    .startsWith("kernel 1.50 1.234500e+03\nhost 1,50\n")
                    .containsPattern("Total : \\d+\\.\\d");
        }
    }

    @ParameterizedTest
    @EnumSource
    void shouldWorkInLittleAddressSpace(Loading loading) {
        assertThat(loading.run(HOST, "work-in-little-address-space").cleanOutput())
                .isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void shouldFailTheCallAndNotTheProcessInTooLittleAddressSpace(Loading loading) {
        checkFailedStart(loading.run(HOST, "outlive-too-little-address-space"), "ulimit -v");
    }

    @Test
    void shouldFailTheCallAndNotTheProcessIfJavaGivesUp() {
        ProcessBuilder host = Loading.LAUNCHER.command(HOST, "outlive-a-failed-start");
        host.environment().put("CRULLER_JAVA_OPTIONS", "-Xmx1m");

        checkFailedStart(Run.of(host), "heap");
    }

    @ParameterizedTest
    @EnumSource
    void shouldWorkWithAHomeThatCannotBeWritten(Loading loading, @TempDir Path folder) throws IOException {
        // Permissions do not stop root, but a file in a folder's place does.
        Path file = Files.createFile(folder.resolve("home"));
        for (Path home : new Path[] {file, Path.of("/proc/no-such-home")}) {
            ProcessBuilder host = loading.command(HOST, "use-opencl").directory(folder.toFile());
            host.environment().keySet().removeIf(name -> name.matches("CRULLER_CACHE_DIR|XDG_CACHE_HOME"));
            host.environment().put("HOME", home.toString());

            assertThat(Run.of(host).cleanOutput()).isEmpty();
        }
        assertThat(folder.toFile().list()).containsExactly("home");
    }

    private static void checkFailedStart(Run run, String cause) {
        assertThat(run.status()).as("the status of %s", run).isZero();
        assertThat(run.out()).isEmpty();
        assertThat(run.err())
                .contains(cause)
                .endsWith("cruller: clGetDeviceIDs fails, because Cruller could not start\n");
    }
}

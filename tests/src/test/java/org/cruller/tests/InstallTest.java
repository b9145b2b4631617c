package org.cruller.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code install} and {@code uninstall}, on folders of the test's own. */
class InstallTest {
    @TempDir
    Path folder;

    @Test
    void shouldTakeAwayOnlyWhatItAdded() throws IOException {
        Path other = Files.writeString(folder.resolve("other.icd"), "libother.so\n");

        Run.cruller("install", "--vendors", folder).cleanOutput();
        assertThat(folder.resolve("cruller.icd"))
                .hasContent(
                        Run.DIST.toRealPath().resolve("opencl/libcruller.so").toString());

        assertThat(Run.cruller("uninstall", "--vendors", folder).cleanOutput()).startsWith("Removed ");
        assertThat(folder.toFile().listFiles()).containsExactly(other.toFile());
        assertThat(Run.cruller("uninstall", "--vendors", folder).cleanOutput()).contains("is not registered");
    }

    @Test
    void shouldGiveAUserTheLineThatMakesTheLoaderFindIt() {
        assumeTrue(Run.isInstalled("clinfo"), "clinfo is not installed");
        Path settings = folder.resolve("user's $settings");
        ProcessBuilder shell = Run.command(
                "sh",
                "-c",
                "eval \"$(\"$0\" install --user | tail -n 1)\" && clinfo -l && \"$0\" uninstall --user",
                Run.LAUNCHER);
        shell.environment().put("XDG_CONFIG_HOME", settings.toString());

        assertThat(Run.of(shell).cleanOutput()).containsPattern("Platform #\\d+: Cruller\n");
        assertThat(settings.resolve("cruller")).isEmptyDirectory();
    }

    @Test
    void shouldNameAFileThatIsInTheWay() throws IOException {
        Path file = Files.writeString(folder.resolve("vendors"), "kept");

        assertThat(Run.cruller("install", "--vendors", file))
                .isEqualTo(new Run(1, "", "cruller: " + file + ": a file is in the way\n"));
        assertThat(file).hasContent("kept");
    }
}

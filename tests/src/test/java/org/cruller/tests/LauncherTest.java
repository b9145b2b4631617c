package org.cruller.tests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LauncherTest {
    @Test
    void shouldPassArgumentsStreamsAndStatusThrough(@TempDir Path folder) throws IOException {
        Path input = Files.writeString(folder.resolve("input"), "typed\n");
        String script = "cat; printf '[%s]' \"$@\"; echo warned >&2; exit 7";

        Run run = Run.of(Run.command(Run.LAUNCHER, "run", "--", "sh", "-c", script, "sh", "a b", "", "$HOME", "--perf")
                .redirectInput(input.toFile()));

        assertThat(run).isEqualTo(new Run(7, "typed\n[a b][][$HOME][--perf]", "warned\n"));
    }

    @Test
    void shouldBecomeTheProgramSoThatSignalsReachIt() throws Exception {
        Process process = Run.command(Run.LAUNCHER, "run", "sh", "-c", "echo $$; exec sleep 100")
                .start();

        assertThat(process.inputReader(UTF_8).readLine()).isEqualTo(String.valueOf(process.pid()));
        process.toHandle().destroy();
        assertThat(process.waitFor()).isEqualTo(128 + 15);
    }

    @Test
    void shouldPutItsOwnJavaFirstOnThePath() {
        assertThat(Run.cruller("run", "--", "sh", "-c", "command -v java").cleanOutput())
                .isEqualTo(Run.DIST.resolve("jdk/bin/java") + "\n");
    }

    @Test
    void shouldRunThroughALinkInAPathWithSpaces(@TempDir Path folder) throws IOException {
        Path root = Files.createSymbolicLink(folder.resolve("my tools"), Run.ROOT);

        Run run = Run.of(
                Run.command(root.resolve("cruller"), "run", "--", CClient.build("host_signals"), "handle-crash"));

        assertThat(run).isEqualTo(new Run(42, "", ""));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "--fast | run has no option '--fast'; see 'cruller run --help'",
                "--perf=3 | the level of --perf must be 1 or 2, not '3'",
                "--trace= | --trace needs a value",
                "-- | run needs a command, as in 'cruller run -- clinfo'"
            })
    void shouldExplainMisuse(String argument, String message) {
        assertThat(Run.cruller("run", argument)).isEqualTo(new Run(125, "", "cruller: " + message + "\n"));
    }

    @Test
    void shouldRefuseAnOptionThatCannotActUnderI915() {
        assertThat(Run.cruller("i915", "--check", "--", "true"))
                .isEqualTo(new Run(125, "", "cruller: i915 has no option '--check'; see 'cruller i915 --help'\n"));
    }

    @Test
    void shouldSuggestTheCommandThatWasMeant() {
        Run run = Run.cruller("instal");

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).hasLineCount(3).contains("'instal'", "Did you mean: cruller install", "cruller --help");
    }

    @Test
    void shouldCompleteTheOptionsOfRunInBash() {
        String script =
                "compopt() { :; }; source <(\"$0\" completion); COMP_LINE='cruller run --re'; COMP_WORDS=($COMP_LINE);"
                        + " COMP_CWORD=2; _complete_cruller; echo \"${COMPREPLY[@]}\"";

        assertThat(Run.of(Run.command("bash", "-c", script, Run.LAUNCHER))
                        .cleanOutput()
                        .strip()
                        .split(" ", -1))
                .containsExactlyInAnyOrder("--remote", "--repeatable", "--report");
    }

    @Test
    void shouldDescribeItsCommands() {
        assertThat(Run.cruller("--help").cleanOutput()).contains("demo", "run");
        assertThat(Run.cruller("run", "--help").cleanOutput()).contains("--perf[=LEVEL]");
        assertThat(Run.cruller("--version").cleanOutput()).matches("Cruller \\d+\\.\\d+\\.\\d+.*\n");
    }
}

package org.cruller.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** C programs that check their own results. Each file's first line says what it checks. */
class CClientTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "arguments",
                "bad_arguments",
                "barriers",
                "binaries",
                "events",
                "images",
                "pipes_and_children",
                "linking",
                "queries",
                "rectangles",
                "shared_memory",
                "threads",
                "transfers"
            })
    void shouldPassItsChecksAndPrintNothing(String client) {
        assertThat(CClient.run(client).cleanOutput()).isEmpty();
    }

    @Test
    void shouldTakeTextAsPeopleSaveAndTypeIt(@TempDir Path folder) {
        ProcessBuilder client = Loading.LAUNCHER.command(CClient.build("odd_text"));
        client.directory(folder.toFile()).environment().put("LC_ALL", "C");

        assertThat(Run.of(client).cleanOutput()).isEmpty();
    }

    @Test
    void shouldGiveTheLogOfAFailedBuild() {
        assertThat(CClient.run("build_failure").cleanOutput())
                .contains(":2:10: error: use of undeclared identifier 'missing'");
    }

    @Test
    void shouldPrintInOrderWithTheHost() {
        assertThat(CClient.run("printing").cleanOutput())
                .isEqualTo("before\n" + "item 5: 1.50 3,4 café\n".repeat(2) + "after\n");
    }

    @Test
    void shouldSurviveFaultyKernelsAndSayWhereTheyWentWrong() {
        Run run = CClient.run("faulty_kernels");

        assertThat(run.status()).as(run.err()).isZero();
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).contains("run", "work-item");
    }

    @Test
    void shouldPrintKernelTimesAtExit() {
        assertThat(Run.cruller("run", "--perf", "--", CClient.build("barriers")).cleanOutput())
                .containsPattern("Kernel Name: run .*Count: 1 ");
    }

    @Test
    void shouldSayWhyCallsFailedWhenAsked() {
        Run run = Run.cruller("run", "--log-errors", "--", CClient.build("bad_arguments"));

        assertThat(run.status()).isZero();
        assertThat(run.err().lines())
                .contains("cruller: clEnqueueReadBuffer: 4 bytes at offset 61 do not fit in a buffer of 64"
                        + " (CL_INVALID_VALUE)");
    }
}

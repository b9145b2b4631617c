package org.cruller.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The JVM inside a program must not change how that program forks, uses threads and exits. */
class GuestLifetimeTest {
    private static final Path HOST = CClient.build("host_lifetime");

    @ParameterizedTest
    @CsvSource({
        "fork-after-listing, 0",
        "fork-after-use, 0",
        "exit-with-work-in-flight, 7",
        "exit-beside-a-busy-thread, 7",
        "exit-in-callback, 7",
        "call-from-destructors, 0",
        "start-in-exit-handler, 0",
        "end-many-threads, 0",
        "call-from-small-stacks, 0"
    })
    void shouldEndAsItWouldWithNoJvm(String behaviour, int status) {
        Loading.assertEndsQuietly(status, HOST, behaviour);
    }

    @ParameterizedTest
    @EnumSource
    void shouldFailAtOnceInAForkedChild(Loading loading) {
        String message =
                "cruller: clFinish fails, because this process was forked after its parent first used a Cruller device\n";

        assertThat(loading.run(HOST, "call-in-forked-child")).isEqualTo(new Run(0, "", message));
    }

    @ParameterizedTest
    @EnumSource
    void shouldWorkAgainAfterItsLibraryIsClosed(Loading loading) {
        assertThat(loading.run(CClient.buildAlone("unloading")).cleanOutput()).isEmpty();
    }

    @Test
    void shouldStillReportWhenASignalHandlerExits() {
        Run run = Run.cruller("run", "--perf", "--", CClient.build("host_signals"), "exit-on-interrupt-while-waiting");

        assertThat(run.status()).isEqualTo(42);
        assertThat(run.out()).containsPattern("Kernel Name: run .*Count: 1 ");
    }
}

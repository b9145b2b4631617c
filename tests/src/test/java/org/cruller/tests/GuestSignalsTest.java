package org.cruller.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The JVM inside a program must leave that program's signals to it. */
class GuestSignalsTest {
    private static final Path HOST = CClient.build("host_signals");

    /** A JVM stops its threads by making them fault, and with these it does so every millisecond. */
    private static final Map<String, String> MANY_FAULTS =
            Map.of("CRULLER_JAVA_OPTIONS", "-XX:+SafepointALot -XX:GuaranteedSafepointInterval=1");

    @ParameterizedTest
    @CsvSource({
        "keep-actions-and-mask, 0",
        "wait-for-blocked-signals, 0",
        "crash, 139",
        "handle-crash, 42",
        "pass-crash-on, 139",
        "remove-handler-and-crash, 139",
        "handle-one-fault, 139",
        "write-to-closed-pipe, 141",
        "exit-on-interrupt-while-waiting, 42",
        "exit-on-interrupt-while-calling, 42",
        "ignore-children, 0",
        "wait-for-all-children, 0"
    })
    void shouldEndAsItWouldWithNoJvm(String behaviour, int status) {
        Loading.assertEndsQuietly(status, HOST, behaviour);
    }

    @ParameterizedTest
    @EnumSource
    void shouldRunAHandlerOnItsOwnStackAfterAnOverflow(Loading loading) {
        Run run = loading.run(HOST, "handle-stack-overflow");

        assertThat(run.status()).isEqualTo(42);
        assertThat(run.out()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"LAUNCHER, after", "SYSTEM_LOADER, after", "SYSTEM_LOADER, before"})
    void shouldShowAHandlerOnlyTheHostsOwnFaults(Loading loading, String when) {
        ProcessBuilder host = loading.command(HOST, "handle-faults-from-" + when);
        host.environment().putAll(MANY_FAULTS);

        assertThat(Run.of(host).cleanOutput()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void shouldRunPyOpenClUnderPytest(Loading loading) {
        String python = "/usr/bin/python3";
        assumeTrue(
                Run.isInstalled(python)
                        && Run.of(Run.command(python, "-c", "import pyopencl, pytest"))
                                        .status()
                                == 0,
                "PyOpenCL or pytest is not installed");
        ProcessBuilder pytest =
                loading.command(python, "-B", "-m", "pytest", "-q", "-p", "no:cacheprovider", "src/test/python");
        pytest.environment().putAll(MANY_FAULTS);
        pytest.environment().putAll(Map.of("PYOPENCL_NO_CACHE", "1", "CRULLER_LOG_ERRORS", "1"));

        assertThat(Run.of(pytest).cleanOutput()).contains("4 passed");
    }

    @ParameterizedTest
    @EnumSource
    void shouldRunUnderAddressSanitizer(Loading loading) {
        String runtime =
                Run.of(Run.command("cc", "-print-file-name=libasan.so")).out();
        assumeTrue(Path.of(runtime.strip()).isAbsolute(), "The C compiler has no AddressSanitizer");
        Path host = CClient.build("host_signals", "-fsanitize=address");

        assertThat(sanitized(loading, host, "handle-faults-from-after").cleanOutput())
                .isEmpty();
        assertThat(sanitized(loading, host, "crash").err()).containsSubsequence("AddressSanitizer: SEGV", " in fault ");
        assertThat(sanitized(loading, host, "leak").err()).contains(" in leak ").doesNotContain("libjvm");
    }

    private static Run sanitized(Loading loading, Path host, String behaviour) {
        ProcessBuilder command = loading.command(host, behaviour);
        command.environment().putAll(MANY_FAULTS);
        if (loading != Loading.LAUNCHER) {
            // GCC 12's leak check now and then crashes on the thread-local storage of any library that is loaded late.
            command.environment().put("ASAN_OPTIONS", "intercept_tls_get_addr=0");
        }
        return Run.of(command);
    }
}

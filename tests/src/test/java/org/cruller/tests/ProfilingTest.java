package org.cruller.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** The text reports and the timestamp kernels, through the C library. */
class ProfilingTest {
    /** Launches {@code run} 13 times in one context and once in another, on 64 work-items. */
    static final Path CLIENT = CClient.build("profiled");

    @Test
    void shouldTimeEveryLaunchOfEachContext() {
        String[] contexts =
                Run.cruller("run", "--perf=2", "--", CLIENT).cleanOutput().split("CONTEXT ENDS", -1);

        assertThat(contexts).hasSize(3);
        assertThat(contexts[0]).contains("Count: 13 ", "->Build Options : -DTAG=\"<b>\"\n", "Round   13 :");
        assertThat(contexts[1]).contains("CONTEXT    1", "Count: 1 ");
    }

    @Test
    void shouldProfileChosenLinesAndSayWhatItDidNotFind() {
        Run run = Run.cruller("run", "--profile", "run:2:3,5,7;rnu:1", "--profile=other", "--", CLIENT);

        assertThat(run.status()).isZero();
        assertThat(run.out())
                .startsWith("Profile of kernel run, built with -DTAG=\"<b>\"\nTotal log number is ")
                .containsPattern("\nLine        5:    Timestamp: +\\d+  Thread Exec:\\d+ .* Work-items: 28224\n")
                .containsPattern("\nLine        7: .* Active:  25.0%  Work-items: 224\n")
                .doesNotContain("Line        4", "\r")
                .containsPattern("\nFormat: Average Timestamp  Exec number Source\n {29,}\\|kernel void run")
                .containsPattern("\nTS: +\\d+  Num: *\\d+ ----> \\|    sums\\[id] = sum;\n");
        assertThat(run.err().lines())
                .containsExactly(
                        "cruller: there is no kernel 'rnu' to profile; the program made run",
                        "cruller: there is no kernel 'other' to profile; the program made run",
                        "cruller: kernel 'run' has no code at line 3: the line is empty, is not in the kernel,"
                                + " or was optimised away");
    }

    @Test
    void shouldPrintEachLaunchsLogs() {
        ProcessBuilder command = Run.command(Run.LAUNCHER, "run", "--", CLIENT);
        command.environment().put("OCL_PROFILING_LOG", "1");

        String[] launches = Run.of(command).cleanOutput().split("Total log number is ", -1);

        assertThat(launches).hasSize(1 + 14);
        assertThat(launches[1])
                .contains(" Log 0      ---", "| thread id:", "| globalX:   0~", "~  63  globalY:", ": <source>:7\n");
    }

    @Test
    void shouldRefuseAMalformedSelection() {
        Run run = Run.cruller("run", "--profile", "run:5", "--", CLIENT);

        assertThat(run.status()).isNotZero();
        assertThat(run.err()).contains("OCL_PROFILING_LINES: the mode must be 0, 1, 2 or 3, not '5'");
    }

    @Test
    void shouldLoadNoToolThatIsOff() {
        ProcessBuilder command = Run.command(Run.LAUNCHER, "run", "--", CLIENT);
        command.environment().put("CRULLER_JAVA_OPTIONS", "-verbose:class");

        assertThat(Run.of(command).out().lines().filter(line -> line.contains(" org.cruller.perf.")))
                .singleElement()
                .asString()
                .contains("FromEnvironment");
    }

    @Test
    void shouldReduceTimestampsWithTheBuiltInKernels() {
        assertThat(CClient.run("timestamps").cleanOutput()).isEmpty();
    }
}

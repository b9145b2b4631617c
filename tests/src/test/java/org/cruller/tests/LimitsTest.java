package org.cruller.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Past each limit comes an error that names it, within 1 GiB of address space and 30 s of CPU time. */
class LimitsTest {
    private static final Path CLIENT = CClient.build("limits");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            allocation     | clCreateBuffer
            private-memory | needs 17179869184 bytes of private memory, and the limit is 1048576
            local-variable | needs 1048576 bytes of local memory, and the limit is 65536
            local-argument | bytes of local memory for a work-group, and the limit is 65536
            constants      | takes 68719476736 bytes, and the limit is 67108864
            groups         | 4294967296 work-groups from 0 are more than 32 bits can number
            source-size    | The source has more than 67108864 bytes, which is the limit
            recursion      | function 'f' is recursive
            endless-macros | out of memory
            """)
    void shouldNameTheLimitAndGoOnWorking(String limit, String message) {
        Run run = Run.cruller("run", "--log-errors", "--", CLIENT, limit);

        assertThat(run.status()).as("the status of %s", run).isZero();
        assertThat(run.err()).contains(message).doesNotContain("Stack dump");
    }

    @Test
    void shouldLetNoJavaErrorReachTheHost() {
        ProcessBuilder client = Loading.LAUNCHER.command(CLIENT, "heap");
        client.environment().put("CRULLER_JAVA_OPTIONS", "-Xmx64m");

        Run run = Run.of(client);

        assertThat(run.status()).as("the status of %s", run).isZero();
        assertThat(run.err()).startsWith("cruller: clCreateProgramWithSource failed: java.lang.OutOfMemoryError");
    }
}

package org.cruller.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The JVM inside a C program must not change how that program behaves. */
class GuestTest {
    private static final Path HOST = CClient.build("host");

    @ParameterizedTest
    @CsvSource({
        "state, 0",
        "small-stacks, 0",
        "java-options, 0",
        "address-limit, 0",
        "late-release, 0",
        "closed-output, 141",
        "crash, 139",
        "handled-crash, 42"
    })
    void shouldEndAsItWouldWithNoJvm(String behaviour, int status) {
        assertThat(Run.cruller("run", "--", HOST, behaviour)).isEqualTo(new Run(status, "", ""));
    }

    @Test
    void shouldFailAtOnceInAForkedChild() {
        Run run = Run.cruller("run", "--", HOST, "fork");

        assertThat(run.status()).isZero();
        assertThat(run.err()).contains("it was forked after its parent first used OpenCL");
    }

    @Test
    void shouldRunUnderAddressSanitizer() {
        String runtime =
                Run.of(Run.command("cc", "-print-file-name=libasan.so")).out();
        assumeTrue(Path.of(runtime.strip()).isAbsolute(), "The C compiler has no AddressSanitizer");

        Path client = CClient.build("transfers", "-fsanitize=address");

        assertThat(Run.cruller("run", "--", client).cleanOutput()).isEmpty();
    }
}

package org.cruller.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Programs that link to Cruller and use {@code cruller.h}, with no launcher. */
class NativeToolTest {
    private static final Path CLIENT = Path.of("target/client-instruments").toAbsolutePath();

    @BeforeAll
    static void buildWithPkgConfig() {
        assumeTrue(Run.isInstalled("pkg-config"), "pkg-config is not installed");
        // pkg-config quotes a path's spaces for a shell to read, as make has one do.
        ProcessBuilder compiler = Run.command(
                "sh",
                "-c",
                "eval cc -Wall -Werror -I../tools/icd/src/client src/test/c/instruments.c -o target/client-instruments"
                        + " \"$(pkg-config --cflags --libs 'cruller >= 0.1')\"");
        compiler.environment()
                .put("PKG_CONFIG_PATH", Run.DIST.resolve("lib/pkgconfig").toString());
        Run.of(compiler).cleanOutput();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "times   | 0  | ''",
                "fault   | 0  | ''",
                "handler | 11 | ''",
                "taken   | 0  | cruller: data race: .*\\n",
                "untaken | 66 | cruller: data race: .*\\n",
                "leak    | 66 | (cruller: leak: .*\\n)+",
                "late    | 0  | cruller: cruller_start: It must be called once, before any OpenCL call.*\\n"
            })
    void shouldEndEachCaseAsTheHeaderSays(String name, int status, String messages) {
        Run run = Run.of(Run.command(CLIENT, name));

        assertThat(run.err()).matches(messages);
        assertThat(run.status()).isEqualTo(status);
    }

    @Test
    void shouldExplainEachMisuse() {
        Run run = Run.of(Run.command(CLIENT, "misuse"));

        assertThat(run.status()).as("%s", run).isZero();
        assertThat(run.err())
                .hasLineCount(5)
                .containsSubsequence(
                        "cruller_start must be called first",
                        "'CRULLER_CHECK' is not of the form NAME=VALUE",
                        "must be called once",
                        "in the fault 'alloc=ENOMEM@'",
                        "The place for the times is null");
    }

    @Test
    void shouldBuildTheExampleWithCMake(@TempDir Path build) {
        assumeTrue(Run.isInstalled("cmake"), "cmake is not installed");
        assumeTrue(Files.exists(Path.of("/usr/include/CL/cl.h")), "the OpenCL headers are not installed");
        Path example = Run.ROOT.resolve("examples/native-tool");
        Run.of(Run.command("cmake", "-S", example, "-B", build, "-DCMAKE_PREFIX_PATH=" + Run.DIST))
                .cleanOutput();
        Run.of(Run.command("cmake", "--build", build)).cleanOutput();

        Run run = Run.of(Run.command(build.resolve("native-tool")));

        assertThat(run.status()).as("%s", run).isZero();
        assertThat(run.out()).matches("""
                100 launches, median [1-9]\\d* ns
                out-of-bounds in square, line 2, work-item 1024
                a hang ends with -5
                """);
    }
}

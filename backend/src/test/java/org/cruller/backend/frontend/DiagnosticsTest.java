package org.cruller.backend.frontend;

import static org.cruller.backend.BuildException.Kind.SOURCE;
import static org.cruller.backend.frontend.Programs.COMPILER;
import static org.cruller.backend.frontend.Programs.refusal;
import static org.cruller.backend.frontend.Programs.storing;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.cruller.backend.BuildException;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.cache.DiskCache;
import org.cruller.backend.toolchain.Toolchain;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DiagnosticsTest {
    @ParameterizedTest
    @ValueSource(strings = {"// é\n", "\uFEFF// é\r\n", "#include <opencl-c-base.h>\n"})
    void shouldPointAtAnError(String firstLine) {
        assertEquals("""
                <source>:2:42: error: use of undeclared identifier 'nothing'
                    2 | kernel void k(global long *out) { *out = nothing; }
                      |                                          ^
                1 error generated.
                """, refusal(SOURCE, firstLine + storing("nothing"), ""));
    }

    @Test
    void shouldLogWarningsAsTheOptionsSay() throws BuildException {
        String source = "#warning careful\n";
        assertTrue(COMPILER.build(source, "").log().startsWith("<source>:1:2: warning: careful"));
        assertEquals("", COMPILER.build(source, "-w").log());
        assertTrue(refusal(SOURCE, source, "-Werror").startsWith("<source>:1:2: error: careful"));
    }

    @Test
    void shouldNameAFunctionThatIsMissing() {
        assertEquals(
                "<source>:2: error: function 'missing' is not defined\n",
                refusal(SOURCE, "int missing(int);\n" + storing("missing(1)"), ""));
        assertEquals(
                "<source>:2: error: function 'missing' is not defined for these argument types\n",
                refusal(SOURCE, "__attribute__((overloadable)) int missing(int);\n" + storing("missing(1)"), ""));
    }

    @Test
    void shouldNameAHeaderThatIsMissing() {
        assertTrue(refusal(SOURCE, "\n#include \"absent.h\"\n", "")
                .startsWith("<source>:2:10: fatal error: 'absent.h' file not found"));
    }

    @Test
    void shouldRefuseRecursion() {
        assertEquals(
                "<source>:1: error: function 'f' is recursive, which OpenCL C forbids\n",
                refusal(SOURCE, "int f(int n) { return n < 2 ? n : f(n - 1) + f(n - 2); }\n" + storing("f(*out)"), ""));
    }

    @ParameterizedTest
    @CsvSource({"local, 65536", "private, 1048576"})
    void shouldAllowMemoryUpToItsLimit(String space, long limit) throws BuildException {
        String source = "kernel void k(global int *p) { " + space + " char a[N]; a[p[0]] = p[1]; p[0] = a[p[2]]; }";
        KernelInfo fitting = COMPILER.build(source, "-DN=" + limit).kernels().getFirst();
        assertEquals(limit, fitting.localBytes() + fitting.privateBytes());
        assertEquals(
                "error: kernel 'k' needs %d bytes of %s memory, and the limit is %d\n"
                        .formatted(limit + 1, space, limit),
                refusal(SOURCE, source, "-DN=" + (limit + 1)));
    }

    @Test
    void shouldRefuseAHugeSource() {
        assertEquals(
                "error: the source has 67108865 characters, and the limit is 67108864\n",
                refusal(SOURCE, " ".repeat(ClangCompiler.MAX_SOURCE_LENGTH + 1), ""));
    }

    @Test
    void shouldOutliveACompilerThatCrashes() {
        assertTrue(refusal(BuildException.Kind.COMPILER, "#pragma clang __debug crash\n", "")
                .startsWith("error: clang ended with status"));
    }

    @Test
    void shouldStopACompilerThatRunsAway(@TempDir Path folder) {
        StringBuilder source = new StringBuilder("#define M0 1\n");
        for (int i = 1; i <= 40; i++) {
            source.append("#define M%d M%d + M%d\n".formatted(i, i - 1, i - 1));
        }
        DiskCache cache = DiskCache.fromEnvironment(Map.of("CRULLER_CACHE_DIR", folder.toString()));
        ClangCompiler impatient = new ClangCompiler(Toolchain.locate(), cache, Duration.ofSeconds(1));
        BuildException refusal =
                assertThrows(BuildException.class, () -> impatient.build(source + "#if M40\n#endif\n", ""));
        assertEquals("error: clang did not finish within 1 seconds\n", refusal.getMessage());
    }
}

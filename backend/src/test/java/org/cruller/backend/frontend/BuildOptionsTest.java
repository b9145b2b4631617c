package org.cruller.backend.frontend;

import static org.cruller.backend.frontend.Programs.COMPILER;
import static org.cruller.backend.frontend.Programs.refusal;
import static org.cruller.backend.frontend.Programs.stored;
import static org.cruller.backend.frontend.Programs.storing;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import org.cruller.backend.BuildException;
import org.cruller.backend.abi.Extensions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BuildOptionsTest {
    @Test
    void shouldSplitAsAShellWouldAndExpandNothing() throws BuildException {
        assertEquals(
                List.of("-DA=1 + 2", "-Imy files", "-Ia b", "-DS=\"$HOME;`id`\"", "-DC='\\n'", "-I@x", "-w"),
                BuildOptions.parse(" -D 'A=1 + 2'\t-I\"my files\" -I a\\ b -DS=\\\"$HOME;`id`\\\"\r\n"
                                + "\"-DC='\\n'\" -I @x -g -w ")
                        .arguments());
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '`',
            value = {
                "-load x.so | unknown build option '-load'",
                "a.cl | unknown build option 'a.cl'",
                "-w -I | build option '-I' needs a value",
                "-D -w | build option '-D' needs a macro's name, not '-w'",
                "-I \"a b | the build options have a \" that is never closed",
                "-cl-std=CL9 | '-cl-std=CL9' is not supported: the device has CL1.0"
            })
    void shouldNameABadOption(String options, String reason) {
        String log = refusal(BuildException.Kind.OPTIONS, "", options);
        assertTrue(log.startsWith("error: " + reason), log);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "-w | __OPENCL_C_VERSION__ | 120",
                "-cl-std=CL1.1 | __OPENCL_C_VERSION__ | 110",
                "-cl-std=CL2.0 | __OPENCL_C_VERSION__ | 200",
                "-cl-std=CL3.0 | __OPENCL_C_VERSION__ + __opencl_c_fp64 | 301",
                "-g | __OPENCL_VERSION__ + __IMAGE_SUPPORT__ + __ENDIAN_LITTLE__ | 302",
                "-D N=6 -DF(x)=x*7 | F(N) | 42",
                "-DS=\\\"é\\\" | sizeof(S) | 3",
                "-cl-single-precision-constant | sizeof(1.0) | 4",
                "-cl-fast-relaxed-math | __FAST_RELAXED_MATH__ | 1",
                "-cl-mad-enable -cl-no-signed-zeros -cl-unsafe-math-optimizations -cl-finite-math-only | 1 | 1",
                "-cl-intel-no-prera-scheduling -cl-intel-256-GRF-per-thread | 1 | 1",
                "-cl-denorms-are-zero -cl-fp32-correctly-rounded-divide-sqrt -cl-uniform-work-group-size | 1 | 1"
            })
    void shouldReachTheCompiler(String options, String expression, long value) throws BuildException {
        assertEquals(List.of(value), stored(COMPILER.build(storing(expression), options)));
    }

    @Test
    void shouldTakeAnOptionTooLongForACommandLine() throws BuildException {
        String options = "-DS=\\\"" + "x".repeat(200_000) + "\\\"";
        assertEquals(List.of(200_001L), stored(COMPILER.build(storing("sizeof(S)"), options)));
    }

    @Test
    void shouldDefineOnlyTheExtensionsAndFeaturesOfTheDevice() throws BuildException {
        StringBuilder source = new StringBuilder();
        List<String> offered = new ArrayList<>(Extensions.NAMES);
        offered.addAll(Extensions.FEATURES);
        List<String> asked = new ArrayList<>(offered);
        asked.addAll(List.of("cl_khr_kernel_clock", "cl_khr_gl_msaa_sharing", "__opencl_c_read_write_images"));
        for (String name : asked) {
            source.append(
                    "#if%s %s\n#warning %s\n#endif\n".formatted(offered.contains(name) ? "ndef" : "def", name, name));
        }
        assertEquals("", COMPILER.build(source.toString(), "-cl-std=CL3.0").log());
    }
}

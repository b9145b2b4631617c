package org.cruller.backend.builtins;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.cruller.backend.BuildException;
import org.cruller.backend.frontend.ClangCompiler;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BuiltinLibraryTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            float missing(float x)                                    | missing(*p)      | missing
            float __attribute__((overloadable)) pow(float x)          | pow(*p)          | pow
            int __attribute__((overloadable)) fmin(float x, int y)    | fmin(*p, 1)      | fmin
            float __attribute__((overloadable)) fmax(float x, int y)  | fmax(*p, 1)      | fmax
            """)
    void shouldNameAFunctionThatIsDeclaredButNotBuiltIn(String declaration, String call, String name) {
        String source = declaration + "; kernel void test(global float *p) { *p = " + call + "; }";

        assertThatThrownBy(() -> ClangCompiler.fromEnvironment(System.getenv()).build(source, ""))
                .isInstanceOf(BuildException.class)
                .hasMessageContainingAll(name, "is not defined");
    }

    @Test
    void shouldKeepTheProgramsOwnOverloadApartFromTheLibrary() {
        float[] values = {0.5f, 0};

        Kernels.run("""
                float __attribute__((overloadable, noinline)) sin(float x) { return 42 * x; }
                kernel void test(global float *p) { p[1] = sinpi(p[0]); p[0] = sin(p[0]); }
                """, 1, 1, values);

        assertThat(values).containsExactly(21, 1);
    }
}

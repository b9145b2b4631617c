package org.cruller.backend.builtins;

import static java.lang.Math.abs;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.cruller.backend.testing.KernelRunner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The {@code native_} functions that have versions of their own, and the option that chooses them. */
class QuickMathTest {
    private static final String RELAXED = "-cl-fast-relaxed-math";
    private static final double[] INPUTS = new Random(1)
            .doubles(4000, -1, 1)
            .map(x -> (float) (x * x * x * 87))
            .toArray();

    static Stream<Kernels.Build> builds() {
        return Stream.of(Kernels.Build.USUAL, Kernels.Build.WITHOUT_FMA);
    }

    @ParameterizedTest
    @MethodSource("builds")
    void shouldKeepTheBoundsOfRelaxedMath(Kernels.Build build) {
        List<String> expressions =
                List.of("native_exp(x)", "native_exp2(x)", "native_sin(x)", "native_cos(x)", "native_powr(3, x / 2)");

        double[] results = evaluate(build, expressions, INPUTS);

        for (int i = 0; i < INPUTS.length; i++) {
            double x = INPUTS[i];
            double angleError = 0x1p-21 * Math.max(1, abs(x) / Math.PI);
            assertThat(Precision.FLOAT.error(results[i], Math.exp(x))).isLessThan(3 + Math.floor(abs(2 * x)));
            assertThat(Precision.FLOAT.error(results[INPUTS.length + i], Math.pow(2, x)))
                    .isLessThan(3);
            assertThat(results[2 * INPUTS.length + i]).isCloseTo(Math.sin(x), within(angleError));
            assertThat(results[3 * INPUTS.length + i]).isCloseTo(Math.cos(x), within(angleError));
            assertThat(Precision.FLOAT.error(results[4 * INPUTS.length + i], Math.pow(3, x / 2)))
                    .isLessThan(3 + abs(2 * x));
        }
    }

    @Test
    void shouldTakeExponentialsToZeroAndInfinity() {
        double[] inputs = {Double.NEGATIVE_INFINITY, -200, 0, 200, Double.POSITIVE_INFINITY, Double.NaN};

        double[] results = evaluate(Kernels.Build.USUAL, List.of("half_exp10(x)"), inputs);

        assertThat(DoubleStream.of(results).boxed())
                .containsExactly(0.0, 0.0, 1.0, Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY, Double.NaN);
    }

    @Test
    void shouldChooseTheQuickVersionsOnlyUnderTheOption() {
        List<String> full = List.of("exp((float3)x).z", "sin(x)", "(sincos(x, &y), y)", "pow(fabs(x), 2.5f)");
        List<String> quick = List.of("native_exp(x)", "native_sin(x)", "native_cos(x)", "native_powr(fabs(x), 2.5f)");
        double[] usual = evaluate(Kernels.Build.USUAL, full, INPUTS);

        assertThat(evaluate(new Kernels.Build(RELAXED, Map.of()), full, INPUTS))
                .isEqualTo(evaluate(Kernels.Build.USUAL, quick, INPUTS))
                .isNotEqualTo(usual);
        assertThat(evaluate(new Kernels.Build("-cl-unsafe-math-optimizations", Map.of()), full, INPUTS))
                .isEqualTo(usual);
    }

    @Test
    void shouldLeaveTheProgramsOwnOverloadsAndTheSignOfAPower() {
        float[] values = {-2, 3};

        new KernelRunner("""
                __attribute__((overloadable, noinline)) float sin(float x) { return x + 1; }
                kernel void test(global float *v) { v[0] = pow(v[0], v[1]); v[1] = sin(v[1]); }
                """, RELAXED).run("test", 1, values);

        assertThat(values).containsExactly(-8, 4);
    }

    private static double[] evaluate(Kernels.Build build, List<String> expressions, double[] inputs) {
        double[] results = new double[expressions.size() * inputs.length];
        return Kernels.evaluate(build, "double", "float x = in[i], y;", expressions, inputs.length, inputs, results);
    }
}

package org.cruller.backend.codegen;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.stream.IntStream;
import org.cruller.backend.CompiledProgram;
import org.cruller.backend.abi.Size3;
import org.cruller.backend.exec.KernelDump;
import org.cruller.backend.testing.KernelRunner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class EffortTest {
    private static final int ITEMS = 64;

    @ParameterizedTest
    @MethodSource("org.cruller.backend.testing.KernelRunner#everyWay")
    void shouldGiveTheSameBitsInABriefLaunch(Map<String, String> way) {
        KernelRunner runner = new KernelRunner(KernelRunner.build("""
                kernel void test(global float *out) {
                  float x = get_global_id(0) * 0.37f + 0.1f;
                  out[get_global_id(0)] = x > 1 ? x * x - 1.7f : exp(x) * rsqrt(x) + sin(x) / x;
                }""", ""), way);
        float[] few = new float[7];
        float[] many = new float[ITEMS * ITEMS];

        runner.run("test", few.length, few);
        runner.run("test", many.length, many);

        assertThat(many).startsWith(few).doesNotContain(0f);
    }

    @Test
    void shouldShareNothingInOneHugeBlock() {
        assertThat(Effort.FULL.fittedTo("fence seq_cst\n".repeat(200_000))).isEqualTo(Effort.LOCAL);
    }

    @Test
    void shouldNotPutALargeKernelsValuesOnTheStack() {
        assertThat(Effort.QUICK.fittedTo("ret void\n")).isEqualTo(Effort.QUICK);
        assertThat(Effort.QUICK.fittedTo("fence seq_cst\n".repeat(20_000))).isEqualTo(Effort.FULL);
    }

    @ParameterizedTest
    @CsvSource({"450, LOCAL", "1400, LEAST"})
    void shouldRunAKernelThatIsTooLargeForTheFullEffort(int rounds, Effort effort) {
        String round =
                "s[l] = a; barrier(CLK_LOCAL_MEM_FENCE); a = s[(l + 1) & 63] + 1; barrier(CLK_LOCAL_MEM_FENCE);\n";
        CompiledProgram program = KernelRunner.build(
                "kernel void test(global int *out) { local int s[64]; int l = get_local_id(0), a = l;\n"
                        + round.repeat(rounds) + "out[l] = a; }",
                "");
        int[] out = new int[ITEMS];

        new KernelRunner(program, Map.of()).run("test", ITEMS, out);

        String module =
                KernelDump.dump(program.kernelImage("test"), new Size3(ITEMS, 1, 1), KernelDump.Stage.VECTOR, Map.of());
        assertThat(Effort.FULL.fittedTo(module)).isEqualTo(effort);
        assertThat(out)
                .isEqualTo(IntStream.range(0, ITEMS)
                        .map(l -> (l + rounds) % ITEMS + rounds)
                        .toArray());
    }
}

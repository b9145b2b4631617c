package org.cruller.backend.codegen;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.cruller.backend.CompiledProgram;
import org.cruller.backend.abi.Size3;
import org.cruller.backend.exec.MemoryFault;
import org.cruller.backend.testing.KernelRunner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A lone work-item's loops lose their checks for the rounds that are in bounds, and for no others. */
class LoneWorkItemTest {
    private static final int LENGTH = 100;

    @ParameterizedTest
    @CsvSource({
        "int, 0, 100, 0",
        "int, 0, 300, 0",
        "int, -50, 150, 0",
        "int, 0, 100, 7",
        "int, 0, 100, -7",
        "int, 90, 95, 2147483600",
        "uint, 3, 200, 1",
        "long, -50, 150, 3",
        "size_t, 0, 300, 0",
        "short, -200, 200, 5"
    })
    void shouldKeepToTheBuffers(String counter, int from, int to, int shift) {
        KernelRunner runner = new KernelRunner("""
                kernel void test(global const int *in, global int *out, global int *sum, int from, int to, int shift) {
                  int total = 0;
                  for (T i = from; i < to; i++) total += out[i] = in[i + shift] + 1;
                  *sum = total;
                }""", "-DT=" + counter);
        int[] in = IntStream.range(0, LENGTH).map(i -> 1000 + i).toArray();
        IntUnaryOperator value = i -> i + shift >= 0 && i + shift < LENGTH ? in[i + shift] + 1 : 1;
        int[] out = new int[LENGTH];
        int[] sum = new int[1];

        runner.run("test", 1, in, out, sum, from, to, shift);

        assertThat(out)
                .isEqualTo(IntStream.range(0, LENGTH)
                        .map(i -> i >= from && i < to ? value.applyAsInt(i) : 0)
                        .toArray());
        assertThat(sum).containsExactly(IntStream.range(from, to).map(value).sum());
        assertThat(runner.faults().isEmpty()).isEqualTo(from >= 0 && to <= LENGTH && shift == 0);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "int i = n; i >= -n; i--",
                "int i = -n; i <= n; i += 3",
                "uint i = 5; i != n; i++",
                "long i = n; i > -n; i -= 2",
                "int i = INT_MAX - n; i < INT_MAX; i++",
                "ulong i = -n; i < ULONG_MAX; i++",
                "size_t i = n - 60; i < get_global_size(0) * n; i++",
                "uchar i = 0; i < n; i++"
            })
    void shouldFaultWhereAPlainLoopDoes(String rounds) {
        CompiledProgram program = KernelRunner.build(
                "kernel void test(global const int *in, global int *out, int n) { for (" + rounds
                        + ") {\n int x = in[i - 4];\n out[i + 4] = x + 1; } }",
                "");
        KernelRunner plain = new KernelRunner(program, Map.of("CRULLER_VECTORIZE", "0"));
        KernelRunner split = new KernelRunner(program, Map.of());
        int[] in = IntStream.range(0, LENGTH).toArray();
        int[] expected = new int[LENGTH];
        int[] out = new int[LENGTH];

        plain.run("test", 1, in, expected, 150);
        split.run("test", 1, in, out, 150);

        assertThat(out).isEqualTo(expected);
        assertThat(split.faults()).hasSize(2).isEqualTo(plain.faults());
    }

    @Test
    void shouldGiveEachOfAFewTasksItsShare() {
        KernelRunner runner = new KernelRunner("""
                kernel void test(global const int *in, global int *sums, int share) {
                  int sum = 0;
                  for (size_t i = get_group_id(0) * share; i < (get_global_id(0) + 1) * share; i++) sum += in[i];
                  sums[get_global_id(0)] = sum;
                }""");
        int[] sums = new int[3];

        runner.run(
                "test",
                new Size3(3, 1, 1),
                new Size3(1, 1, 1),
                IntStream.range(0, LENGTH).toArray(),
                sums,
                40);

        assertThat(sums)
                .containsExactly(
                        IntStream.range(0, 40).sum(),
                        IntStream.range(40, 80).sum(),
                        IntStream.range(80, LENGTH).sum());
        assertThat(runner.faults()).extracting(MemoryFault::workItem).containsExactly(new Size3(2, 0, 0));
    }

    @Test
    void shouldSeeWhatAnEarlierRoundWroteThroughAnotherPointer() {
        int[] data = new int[LENGTH];

        new KernelRunner("""
                kernel void test(global const int *in, global int *out, int n) {
                  for (int i = 1; i < n; i++) out[i] = in[i - 1] + 1;
                }""").run("test", 1, data, new KernelRunner.Same(0), LENGTH);

        assertThat(data).isEqualTo(IntStream.range(0, LENGTH).toArray());
    }
}

package org.cruller.backend.codegen;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;
import org.cruller.backend.CompiledProgram;
import org.cruller.backend.testing.KernelRunner;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Bytes and shorts that came of ints stay in ints, and must still wrap, shift and compare as what they are. */
class NarrowIntsTest {
    private static final int ITEMS = 256;

    @ParameterizedTest
    @CsvSource({"uchar, 8, false", "char, 8, true", "ushort, 16, false", "short, 16, true"})
    void shouldComputeAsNarrowValues(String type, int bits, boolean signed) {
        CompiledProgram program = KernelRunner.build("""
                kernel void test(global const int *in, global int *out) {
                  T a = in[get_global_id(0)], b = in[get_global_id(0)] >> 9;
                  for (int i = 0; i < (in[get_global_id(0)] & 7); i++) {
                    T c = a * b + (T) (a >> 3);
                    b = c < a ? min(a, b) ^ (T) (c << 2) : max(b, c) - a;
                    a = c;
                  }
                  out[get_global_id(0)] = a * 65536 + b;
                }""", "-DT=" + type);
        int[] in = new SplittableRandom(bits).ints(ITEMS).toArray();
        IntUnaryOperator cut = value -> signed ? value << -bits >> -bits : value << -bits >>> -bits;
        int[] expected = Arrays.stream(in).map(seed -> rounds(seed, cut)).toArray();

        for (Map<String, String> way : KernelRunner.everyWay()) {
            int[] out = new int[ITEMS];
            new KernelRunner(program, way).run("test", ITEMS, in, out);
            assertThat(out).as(way.toString()).isEqualTo(expected);
        }
    }

    private static int rounds(int seed, IntUnaryOperator cut) {
        int a = cut.applyAsInt(seed);
        int b = cut.applyAsInt(seed >> 9);
        for (int i = 0; i < (seed & 7); i++) {
            int c = cut.applyAsInt(a * b + (a >> 3));
            b = cut.applyAsInt(c < a ? Math.min(a, b) ^ (c << 2) : Math.max(b, c) - a);
            a = c;
        }
        return a * 65536 + b;
    }
}

package org.cruller.backend.codegen;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.SplittableRandom;
import org.cruller.backend.CompiledProgram;
import org.cruller.backend.abi.Size3;
import org.cruller.backend.exec.KernelDump;
import org.cruller.backend.testing.KernelRunner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Short vectors that a loop keeps in memory order must still reach each of their other uses by lane. */
class AccumulatorsTest {
    private static final int ITEMS = 100;
    private static final int ROUNDS = 5;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "for (int k = 0; k < n; k++) s = s * (int4) (1, 2, 3, n) + in[k * 100 + id];",
                "for (int k = 0; k < n; k++) s += in[k * 100 + id].wzxy * id;",
                "for (int k = 0; k < n; k++) s += vload4(0, (global const int *) in + id * 4 + k);",
                "for (int k = 0; k < n; k++) { t += s.y; s ^= in[k * 100 + id]; t *= s.z; }",
                "for (int k = 0; ; k++) { int4 old = s; s += in[k * 100 + id]; if (k == n) { t = old.w; break; } s *= 3; }",
                "for (int j = 0; j < n; j++) { for (int k = 0; k < j; k++) s += in[k * 100 + id]; s = s.yzwx; }",
                "if (id % 3) for (int k = 0; k < n; k++) out[id] = s += in[k * 100 + id];",
                "for (int k = 0; k < n; k++) { int4 v = in[k * 100 + id]; s = v > s ? v : s / 3 + v / n; }",
                "for (int k = 0; k < n; k++) s = convert_int4(convert_long4(s) * convert_long4(in[k * 100 + id]) >> 20) + 1;",
                "for (int k = 0; k < n + 2; k++) s = max(s, in[k * 100 + id]) - 1;",
                "int4 u = 1; for (int k = 0; k < n; k++) { int4 v = in[k * 100 + id]; s += v * u; u -= v; } s ^= u;",
                "for (int k = 0; k < n; k++) s += in[get_global_id(0) * n + k] + (int) get_local_id(0);"
            })
    void shouldGiveWhatOneLaneDoes(String loop) {
        CompiledProgram program = KernelRunner.build("""
                kernel void test(global const int4 *in, global int4 *out, int n) {
                  int id = get_global_id(0), t = 1;
                  int4 s = (int4) (id, 7, -id, n);
                  LOOP
                  out[id] = s + t;
                }""".replace("LOOP", loop), "");
        int[] in = new SplittableRandom(1).ints(4 * ITEMS * (ROUNDS + 1) - 2).toArray();
        int[] expected = new int[4 * ITEMS];
        new KernelRunner(program, Map.of("CRULLER_VECTORIZE", "0")).run("test", ITEMS, in, expected, ROUNDS);

        for (Map<String, String> way : KernelRunner.everyWay()) {
            int[] out = new int[expected.length];
            new KernelRunner(program, way).run("test", ITEMS, in, out, ROUNDS);
            assertThat(out).as(way.toString()).isEqualTo(expected);
        }
    }

    @Test
    void shouldCarryOneVectorRoundTheLoop() {
        CompiledProgram program = KernelRunner.build("""
                kernel void test(global const float4 *in, global float4 *out, int n) {
                  float4 sum = 0;
                  for (int k = 0; k < n; k++) sum += in[k * n + get_global_id(0)];
                  out[get_global_id(0)] = sum;
                }""", "");

        String text = KernelDump.dump(
                program.kernelImage("test"),
                new Size3(64, 1, 1),
                KernelDump.Stage.VECTOR,
                Map.of("CRULLER_TARGET", "sse4"));

        assertThat(text).contains("i64 8, i64 0]", "fadd <32 x float>");
    }
}

package org.cruller.backend.codegen;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.cruller.backend.CompiledProgram;
import org.cruller.backend.testing.KernelRunner;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each pattern that has a way of its own gives what one lane gives, also where the buffers end inside a vector. */
class AccessPatternsTest {
    private static final int ITEMS = 192;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "((global uint4 *) out)[i] = ((global uint4 *) in)[i].wzyx * n + (uint4) (1, 2, 3, 4) + i;",
                "if (i % 7) ((global uchar8 *) out)[i] = add_sat(((global uchar8 *) in)[i], ((global uchar16 *) in)[i].odd);",
                "float2 v = convert_float2(((global short2 *) in)[i]); ((global float2 *) out)[i] = v > 0 ? sqrt(v) : v.y;",
                "out[2 * i] = in[2 * i + 1] / 3; out[2 * i + 1] = in[2 * i] / (uint) (n - 37);",
                "((global uchar2 *) out)[i] = convert_uchar2(((global ulong2 *) in)[i] >> n);",
                "if (in[i] & 1) out[i ^ n] = in[64 + (i ^ n / 2)] + in[(i + 1) ^ n];",
                "local uint t[64]; int l = get_local_id(0); t[l] = 0; barrier(CLK_LOCAL_MEM_FENCE);"
                        + "if (in[i] & 2) t[l ^ n] = i; barrier(CLK_LOCAL_MEM_FENCE); out[i] = t[l ^ 3] + t[l / 3];",
                "if (i & 9) out[i] = in[(i - 3) / 2] + in[i % 5] + in[min(i / 2, n) + 90] + in[(i & 12) + (i ^ 1) % 3];",
                "for (int d = 1; d < 200; d *= 3) out[i % d + i / d * d] += in[i / d + i % d] + in[(i >> d % 7) + 5];",
                "for (int d = 1; d < 300; d *= 2) out[i] += in[(i & (d - 1)) + (i & -d) / 2] + in[(i & d) + (i & ~d)] + in[n & i];",
                "int k = i % n; ((global uint2 *) out)[i / n * 40 + k] = ((global uint2 *) in)[k + 3] * 5;",
                "global uint *to = out + i / n * 80 + i % n; for (int a = 0; a < n % 5; a++) for (int b = 0; b < a + n % 3; b++, to += 2 * n * a) *to += b + 1;",
                "global const uchar *bytes = (global const uchar *) in; out[i] = bytes[i / 2 + 250] + bytes[in[i] & 63] + ((global const ushort *) (bytes + n))[i / 3];",
                "for (int k = 0; k < 3; k++) out[4 * i + k] = in[4 * i + k] * in[4 * i + 2] + in[4 * i];",
                "uint sum = 0; for (int k = 0; k < n; k++) sum += in[k * 8 + i % 8] * in[i / 8 * 5 + k]; out[i] = sum;",
                "out[i] = in[i] / (n - 36u) + in[i] % (uint) n + in[i] / (in[i + 1] % 3) + in[i] / (in[i + 1] | 1u << 31);",
                "size_t at = get_global_id(0); out[i] = as_uint((float) at + (float) (in[i] >> 1) + (float) ((long) at - 99) + (float) (at << 40));",
                "constant uint t[5] = {3, 1, 4, 1, 5}; out[i] = t[in[i] % 6];",
                "short t[4] = {n, 2, i, 4}; if (i & 3) t[in[i] & 3] = 9; out[i] = t[in[i + 1] % 5];",
                "for (int k = 90; k < 120; k += 3) out[i] += in[k] * i + in[k + 1] - in[k + 3];",
                "size_t at = get_global_id(0); out[i] = (at < n) + 2 * (at >= -n) + 4 * ((long) at > -n) + 8 * (at == 1ul << n);"
            })
    void shouldAgreeWithOneLane(String body) {
        CompiledProgram program = KernelRunner.build(
                "kernel void run(global const uint *in, global uint *out, int n) { int i = get_global_id(0); " + body
                        + " }",
                "");
        List<int[]> expected = null;
        for (Map<String, String> way : KernelRunner.everyWay()) {
            KernelRunner runner = new KernelRunner(program, way);
            List<int[]> outputs = List.of(new int[4 * ITEMS], new int[101]);
            for (int[] output : outputs) {
                runner.run(
                        "run",
                        ITEMS,
                        new SplittableRandom(3).ints(output.length).toArray(),
                        output,
                        37);
            }
            expected = expected == null ? outputs : expected;
            assertThat(outputs).as("%s", way).containsExactlyElementsOf(expected);
        }
    }
}

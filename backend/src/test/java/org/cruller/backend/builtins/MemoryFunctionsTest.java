package org.cruller.backend.builtins;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MemoryFunctionsTest {
    @Test
    void shouldLoadAndStoreVectorsAtAnyElement() {
        int[] out = new int[25];

        Kernels.run("""
                kernel void test(constant int *in, global int *out) {
                  size_t i = get_global_id(0);
                  int own[4];
                  vstore3(vload3(i, in + 1).zyx, 0, own + 1);
                  vstore3(vload3(0, own + 1), i, out + 1);
                  vstore8(-vload16(i, in + 3).odd, i, out + 8);
                  prefetch(out, 4);
                }
                """, 2, 2, IntStream.range(0, 35).toArray(), out);

        assertThat(out)
                .containsExactly(
                        0, 3, 2, 1, 6, 5, 4, 0, -4, -6, -8, -10, -12, -14, -16, -18, -20, -22, -24, -26, -28, -30, -32,
                        -34, 0);
    }

    @Test
    void shouldPadThreeHalvesOnlyInTheAlignedForms() {
        short[] in = new short[8];
        IntStream.range(0, in.length).forEach(i -> in[i] = Float.floatToFloat16(i));
        short[] out = new short[16];

        Kernels.run("""
                kernel void test(global const half *in, global half *out) {
                  vstorea_half3(vload_half3(1, in), 1, out);
                  vstore_half3(convert_double3(vloada_half3(1, in)), 3, out);
                  vstore_half2_rtp(vload_half2(1, in) + 0.0001f, 7, out);
                }
                """, 1, 1, in, out);

        assertThat(IntStream.range(0, out.length).mapToDouble(i -> Float.float16ToFloat(out[i])))
                .containsExactly(0d, 0d, 0d, 0d, 3d, 4d, 5d, 0d, 0d, 4d, 5d, 6d, 0d, 0d, 2 + 0x1p-9, 3 + 0x1p-9);
    }

    @Test
    void shouldCopyThroughLocalMemoryWithAndWithoutStrides() {
        int[] in = IntStream.range(0, 200).toArray();
        int[] out = new int[200];

        Kernels.run("""
                kernel void test(global const int *in, global int *out) {
                  local char bytes[4 * 37];
                  local int3 triples[7];
                  event_t event = async_work_group_copy(bytes, (global const char *)in, 4 * 37, 0);
                  event = async_work_group_strided_copy(triples, (global const int3 *)in, 7, 3, event);
                  wait_group_events(1, &event);
                  event_t events[] = {
                      async_work_group_copy((global char *)out, bytes, 4 * 37, 0),
                      async_work_group_strided_copy((global int3 *)(out + 40), triples, 7, 2, 0)};
                  wait_group_events(2, events);
                }
                """, 5, 5, in, out);

        int[] expected = new int[200];
        System.arraycopy(in, 0, expected, 0, 37);
        IntStream.range(0, 7).forEach(i -> System.arraycopy(in, 12 * i, expected, 40 + 8 * i, 4));
        assertThat(out).containsExactly(expected);
    }
}

package org.cruller.backend.builtins;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.cruller.backend.abi.Size3;
import org.junit.jupiter.api.Test;

class WorkItemFunctionsTest {
    @Test
    void shouldAnswerForEachDimensionAndBeyondTheLast() {
        long[] answers = new long[6 * 4 * 2 * 4 * 8];

        Kernels.run("""
                kernel void test(global ulong8 *out) {
                  #pragma nounroll
                  for (uint d = 0; d < get_work_dim() + 1; d++) {
                    out[4 * get_global_linear_id() + d] = (ulong8)(get_global_id(d), get_local_id(d), get_group_id(d),
                        get_global_size(d), get_local_size(d), get_num_groups(d), get_enqueued_local_size(d),
                        get_local_linear_id() + get_global_id(7) + get_global_offset(d));
                  }
                }
                """, new Size3(6, 4, 2), new Size3(3, 2, 1), answers);

        int item = (5 + 6 * (2 + 4 * 1)) * 32;
        assertThat(Arrays.copyOfRange(answers, item, item + 32))
                .containsExactly(
                        5, 2, 1, 6, 3, 2, 3, 2, 2, 0, 1, 4, 2, 2, 2, 2, 1, 0, 1, 2, 1, 2, 1, 2, 0, 0, 0, 1, 1, 1, 1, 2);
    }

    @Test
    void shouldShowLocalWritesAfterABarrier() {
        int[] out = new int[6];

        Kernels.run("""
                kernel void test(global int *out) {
                  local int shared[3];
                  shared[get_local_id(0)] = get_global_id(0);
                  mem_fence(CLK_LOCAL_MEM_FENCE);
                  write_mem_fence(CLK_GLOBAL_MEM_FENCE);
                  barrier(CLK_LOCAL_MEM_FENCE);
                  out[get_global_id(0)] = shared[2 - get_local_id(0)];
                }
                """, 6, 3, out);

        assertThat(out).containsExactly(2, 1, 0, 5, 4, 3);
    }
}

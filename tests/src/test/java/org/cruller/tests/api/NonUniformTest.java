package org.cruller.tests.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.cruller.runtime.Buffer;
import org.cruller.runtime.CommandQueue;
import org.cruller.runtime.Context;
import org.cruller.runtime.Event;
import org.cruller.runtime.Kernel;
import org.cruller.runtime.NdRange;
import org.cruller.runtime.RuntimeListener;
import org.cruller.runtime.driver.ExecutionTimes;
import org.junit.jupiter.api.Test;

class NonUniformTest extends OnEmulator {
    /** Each work-item adds its group's number and size, which it counts through local memory. */
    private static final String SOURCE = """
            kernel void count(global int *out) {
                local int items;
                items = 0;
                barrier(CLK_LOCAL_MEM_FENCE);
                atomic_inc(&items);
                barrier(CLK_LOCAL_MEM_FENCE);
                int group = (get_group_id(2) * get_num_groups(1) + get_group_id(1)) * get_num_groups(0) + get_group_id(0);
                out[get_global_linear_id()] += 1000 * group + items;
            }
            """;

    private final Kernel count = context.buildProgram(SOURCE, "-cl-std=CL3.0").createKernel("count");

    @Test
    void shouldRunAllEightPiecesUnderOneEvent() {
        List<String> heard = new CopyOnWriteArrayList<>();
        device.addListener(new RuntimeListener() {
            @Override
            public boolean observesLaunches() {
                return true;
            }

            @Override
            public void launchCompleted(Context context, String kernelName, String buildOptions, ExecutionTimes times) {
                heard.add(kernelName);
            }
        });
        int[] expected = new int[13 * 4 * 5];
        for (int i = 0; i < expected.length; i++) {
            int x = i % 13 / 7;
            int y = i / 13 % 4 / 3;
            int z = i / 52 / 3;
            expected[i] = 1000 * (4 * z + 2 * y + x) + (7 - x) * (3 - 2 * y) * (3 - z);
        }
        Buffer out = context.createBuffer(new int[expected.length]);

        Event all = context.createQueue(CommandQueue.Property.PROFILING)
                .enqueue(
                        count.setArguments(out),
                        NdRange.of(13, 4, 5).withLocal(7, 3, 3).withOffset(3, 2, 1));
        all.await();

        assertThat(ints(out)).isEqualTo(expected);
        assertThat(heard).containsExactly("count");
        assertThat(all.profilingTimes().end())
                .isGreaterThan(all.profilingTimes().start());
    }

    @Test
    void shouldGiveAPrimeRangeFullGroups() {
        Buffer out = context.createBuffer(new int[1_000_003]);

        queue.enqueue(count.setArguments(out), NdRange.of(1_000_003));

        assertThat(ints(out)).startsWith(256).endsWith(3906 * 1000 + 67);
    }
}

package org.cruller.backend.vectorize;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Map;
import java.util.SplittableRandom;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.cruller.backend.CompiledProgram;
import org.cruller.backend.abi.Size3;
import org.cruller.backend.testing.KernelRunner;

/** Generated kernels give the same results as vectors, in one lane, and in plain Java. */
class VectorizerPropertyTest {
    private static final int[][] LOCAL_SIZES = {
        {1, 1}, {3, 1}, {7, 1}, {8, 2}, {16, 1}, {17, 3}, {2, 9}, {1, 20}, {4, 4}, {32, 2}, {64, 1}, {100, 1}, {256, 1}
    };

    @Property(tries = 50, seed = "2027", shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
    void shouldComputeTheSameInEveryWay(@ForAll long seed) {
        check(seed);
    }

    static void check(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        GeneratedKernel kernel = new GeneratedKernel(random);
        int[] shape = LOCAL_SIZES[random.nextInt(LOCAL_SIZES.length)];
        Size3 local = new Size3(shape[0], shape[1], 1);
        Size3 global = new Size3(
                local.x() * (random.nextInt(1, 4) + random.nextInt(300) / local.x()),
                local.y() * random.nextInt(1, 3),
                1);
        int[] input = random.ints(random.nextInt(1, 1500))
                .map(value -> value >> random.nextInt(32))
                .toArray();
        int argument = random.nextInt(200);
        int[] expected = new int[(int) global.volume() * WorkItemState.OUTPUTS];
        int[] expectedTotals = new int[4];
        kernel.evaluate(global, local, input, expected, expectedTotals, argument);
        CompiledProgram program = KernelRunner.build(kernel.source(), random.nextInt(8) == 0 ? "-cl-opt-disable" : "");
        for (Map<String, String> way : KernelRunner.everyWay()) {
            int[] output = new int[expected.length];
            int[] totals = new int[4];
            new KernelRunner(program, way).run("run", global, local, input, output, totals, argument);
            String story = "seed " + seed + ", " + way + ", " + global + " in " + local + "\n" + kernel.source();
            assertThat(Arrays.mismatch(output, expected)).as(story).isEqualTo(-1);
            assertThat(totals).as(story).isEqualTo(expectedTotals);
        }
    }
}

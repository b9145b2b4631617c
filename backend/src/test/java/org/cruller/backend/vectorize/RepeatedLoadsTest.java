package org.cruller.backend.vectorize;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.cruller.backend.CompiledProgram;
import org.cruller.backend.abi.Size3;
import org.cruller.backend.exec.KernelDump;
import org.cruller.backend.testing.KernelRunner;
import org.junit.jupiter.api.Test;

class RepeatedLoadsTest {
    private static final CompiledProgram PROGRAM = KernelRunner.build("""
            kernel void run(global int *a, global int *b, int other) {
              int i = get_global_id(0);
              b[i] = a[i] + 1;
              b[i + 1] = a[i] + 10;
              a[other] = 7;
              b[i + 2] = a[i] + 100;
            }""", "");

    private final KernelRunner runner = new KernelRunner(PROGRAM, Map.of());

    @Test
    void shouldLoadAgainOnlyAfterAStoreToTheSameBuffer() {
        int[] b = new int[3];
        runner.run("run", 1, new int[] {2}, b, 0);

        assertThat(b).containsExactly(3, 12, 107);
        assertThat(KernelDump.dump(PROGRAM.kernelImage("run"), new Size3(64, 1, 1), KernelDump.Stage.LOWERED, Map.of())
                        .lines())
                .filteredOn(line -> line.contains(" load("))
                .hasSize(2);
    }

    @Test
    void shouldKeepEachLoadIfTheBuffersAreOne() {
        int[] both = {2, 0, 0};
        runner.run("run", 1, both, new KernelRunner.Same(0), 0);

        assertThat(both).containsExactly(7, 13, 107);
    }
}

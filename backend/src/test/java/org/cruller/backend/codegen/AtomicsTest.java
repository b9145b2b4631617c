package org.cruller.backend.codegen;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.cruller.backend.CompiledProgram;
import org.cruller.backend.abi.Size3;
import org.cruller.backend.exec.KernelDump;
import org.cruller.backend.testing.KernelRunner;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Lanes that update memory together see what they would have seen one after another. */
class AtomicsTest {
    private static final String SOURCE = """
            kernel void run(global const int *in, global int *cells, global int *seen, int spread) {
              int i = get_global_id(0), x = in[i];
              global int *at = cells + PLACE, *out = seen + 8 * i;
              if (x % 5 == 0) return;
              out[0] = atomic_add(at, x);
              out[1] = atomic_sub(at + 1, x);
              out[2] = atomic_and(at + 2, ~(1 << i / 3));
              out[3] = atomic_or(at + 3, 1 << i / 3);
              out[4] = atomic_xor(at + 4, x);
              out[5] = atomic_min(at + 5, x);
              out[6] = atomic_max((global uint *) at + 6, x);
              out[7] = atomic_cmpxchg(at + 7, i / 9, i / 9 + 1);
            }""";

    @ParameterizedTest
    @ValueSource(strings = {"0", "(x&spread)*8"})
    void shouldUpdateInLaneOrder(String place) {
        int[] input = new SplittableRandom(7).ints(96).toArray();
        int[] start = {1, 2, -1, 0, 5, 6, 7, 0, 1, 2, -1, 0, 5, 6, 7, 0};
        int[] cells = start.clone();
        int[] seen = new int[8 * input.length];
        for (int i = 0; i < input.length; i++) {
            int x = input[i];
            int at = place.equals("0") ? 0 : (x & 1) * 8;
            if (x % 5 != 0) {
                System.arraycopy(cells, at, seen, 8 * i, 8);
                cells[at] += x;
                cells[at + 1] -= x;
                cells[at + 2] &= ~(1 << (i / 3));
                cells[at + 3] |= 1 << (i / 3);
                cells[at + 4] ^= x;
                cells[at + 5] = Math.min(cells[at + 5], x);
                cells[at + 6] = Integer.compareUnsigned(cells[at + 6], x) > 0 ? cells[at + 6] : x;
                cells[at + 7] += cells[at + 7] == i / 9 ? 1 : 0;
            }
        }
        for (Map<String, String> way : KernelRunner.everyWay()) {
            int[] actualCells = start.clone();
            int[] actualSeen = new int[seen.length];
            new KernelRunner(KernelRunner.build(SOURCE, "-DPLACE=" + place), way)
                    .run("run", input.length, input, actualCells, actualSeen, 1);
            assertThat(actualCells).as("%s", way).isEqualTo(cells);
            assertThat(actualSeen).as("%s", way).isEqualTo(seen);
        }
    }

    @ParameterizedTest
    @CsvSource({"relaxed, false", "release, false", "seq_cst, true"})
    void shouldStoreWithoutALockAndFenceOnlyForTheStrongestOrder(String order, boolean fences) {
        CompiledProgram program = KernelRunner.build("""
                kernel void run(global atomic_long *cells) {
                  global atomic_long *own = cells + get_global_id(0);
                  long seen = atomic_load_explicit(own, memory_order_acquire);
                  if (seen % 3) atomic_store_explicit(own, -seen, ORDER);
                }""", "-cl-std=CL3.0 -DORDER=memory_order_" + order);
        long[] cells = LongStream.range(0, 64).toArray();

        new KernelRunner(program, Map.of()).run("run", cells.length, cells);

        assertThat(cells)
                .containsExactly(
                        LongStream.range(0, 64).map(i -> i % 3 == 0 ? i : -i).toArray());
        String code =
                KernelDump.dump(program.kernelImage("run"), new Size3(64, 1, 1), KernelDump.Stage.VECTOR, Map.of());
        assertThat(code).doesNotContain("atomicrmw").contains("fence acquire", "fence release");
        assertThat(code.contains("fence seq_cst")).isEqualTo(fences);
    }
}

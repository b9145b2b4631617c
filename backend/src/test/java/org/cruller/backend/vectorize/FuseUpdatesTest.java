package org.cruller.backend.vectorize;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.cruller.backend.CompiledProgram;
import org.cruller.backend.abi.Size3;
import org.cruller.backend.exec.KernelDump;
import org.cruller.backend.exec.MemoryFault;
import org.cruller.backend.testing.KernelRunner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FuseUpdatesTest {
    private static final int ITEMS = 64;
    private static final int ROUNDS = 300;
    private static final int BINS = 32;

    @ParameterizedTest
    @CsvSource({"private, int, -1", "private, uchar, 255", "local, ushort, 65535", "local, long, -1"})
    void shouldCountAsALoadAndAStoreWould(String space, String type, int mask) {
        CompiledProgram program = KernelRunner.build("""
                #define private_bins T bins[32]
                #define local_bins local T all[64 * 32], *bins = all + 32 * get_local_id(0)
                kernel void test(global const int *in, global int *out, int rounds) {
                  BINS;
                  for (int i = 0; i < 32; i++) bins[i] = 0;
                  for (int i = 0; i < rounds; i++) {
                    int x = in[i * 64 + get_global_id(0)];
                    if (x & 64) bins[x & 31] -= x; else bins[x >> 8 & 31] = 5 - bins[x >> 8 & 31];
                    bins[x >> 16 & 31]++;
                  }
                  for (int i = 0; i < 32; i++) out[get_global_id(0) * 32 + i] = bins[i];
                }""", "-DT=" + type + " -DBINS=" + space + "_bins");
        int[] in = new SplittableRandom(mask).ints(ITEMS * ROUNDS).toArray();
        int[] expected = new int[ITEMS * BINS];
        for (int i = 0; i < in.length; i++) {
            int first = i % ITEMS * BINS;
            int x = in[i];
            int at = first + (((x & 64) != 0 ? x : x >> 8) & (BINS - 1));
            expected[at] = (x & 64) != 0 ? expected[at] - x : 5 - expected[at];
            expected[first + (x >> 16 & (BINS - 1))]++;
        }
        Arrays.setAll(expected, i -> expected[i] & mask);

        for (Map<String, String> way : KernelRunner.everyWay()) {
            int[] out = new int[expected.length];
            new KernelRunner(program, way).run("test", ITEMS, in, out, ROUNDS);
            assertThat(out).as(way.toString()).isEqualTo(expected);
        }
        assertThat(KernelDump.dump(
                        program.kernelImage("test"), new Size3(ITEMS, 1, 1), KernelDump.Stage.LOWERED, Map.of()))
                .contains("atomic");
    }

    @Test
    void shouldDropAnUpdateOutsideTheArray() {
        KernelRunner runner = new KernelRunner("""
                kernel void test(global const int *in, global int *out) {
                  int bins[32] = {0};
                  bins[in[get_global_id(0)]] += 3;
                  out[get_global_id(0)] = bins[in[0] + 7];
                }""");
        int[] out = new int[ITEMS];

        runner.run("test", ITEMS, IntStream.range(0, ITEMS).toArray(), out);

        assertThat(out)
                .isEqualTo(IntStream.range(0, ITEMS).map(i -> i == 7 ? 3 : 0).toArray());
        assertThat(runner.faults()).extracting(MemoryFault::workItem).containsExactly(new Size3(BINS, 0, 0));
    }
}

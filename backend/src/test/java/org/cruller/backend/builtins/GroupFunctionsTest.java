package org.cruller.backend.builtins;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.cruller.backend.CompiledProgram;
import org.cruller.backend.abi.ImageFormats;
import org.cruller.backend.abi.Size3;
import org.cruller.backend.testing.KernelRunner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GroupFunctionsTest {
    private static final int RESULTS = 16;

    private static final String SUB_GROUPS = """
            #define KERNEL(size) __attribute__((intel_reqd_sub_group_size(size))) \\
              kernel void by##size(global const long *in, global long *out) { work(in, out); }
            void work(global const long *in, global long *out) {
              size_t n = get_local_size(0) * get_local_size(1), i = get_group_id(0) * n + get_local_linear_id();
              long x = in[i];
              uint lane = get_sub_group_local_id(), last = get_sub_group_size() - 1;
              out += 16 * i;
              out[0] = get_sub_group_id() * 10000 + lane * 100 + get_sub_group_size();
              out[1] = get_num_sub_groups() * 100 + get_max_sub_group_size();
              out[2] = sub_group_reduce_add(x);
              out[3] = sub_group_scan_inclusive_add((int) x);
              out[4] = sub_group_scan_exclusive_min((uint) x);
              out[5] = sub_group_reduce_max((float) (short) x);
              out[6] = sub_group_broadcast(x, last) * x + sub_group_broadcast(x, 0) - sub_group_broadcast(x, last / 2);
              out[7] = intel_sub_group_shuffle((long2) (0, x), (uint) x % (last + 1)).y;
              out[8] = sub_group_any(lane == 9) * 2 + sub_group_all(lane < 9);
              out[9] = intel_sub_group_scan_inclusive_max((short) x);
              out[10] = intel_sub_group_shuffle_down((int) x, (int) -x, 3);
              out[11] = intel_sub_group_shuffle_up((short2) (0, -x), (short2) (0, x), lane % 4 + 2).y;
              out[12] = intel_sub_group_shuffle_xor((int) x, 5);
            }
            KERNEL(8) KERNEL(16) KERNEL(32)
            """;

    @ParameterizedTest
    @CsvSource({"8, 16, 2", "16, 41, 1", "32, 5, 9"})
    void shouldShareValuesWithinEachSubGroup(int size, int width, int height) {
        int volume = width * height;
        long[] in = new Random(size).longs(2L * volume).toArray();
        CompiledProgram program = KernelRunner.build(SUB_GROUPS, "-cl-std=CL3.0");
        for (Map<String, String> way : KernelRunner.everyWay()) {
            long[] out = new long[in.length * RESULTS];
            new KernelRunner(program, way)
                    .run("by" + size, new Size3(2L * width, height, 1), new Size3(width, height, 1), in, out);
            for (int i = 0; i < in.length; i++) {
                int id = i % volume / size;
                int lane = i % volume % size;
                long[] all = Arrays.copyOfRange(in, i - lane, i - lane + Math.min(size, volume - id * size));
                long[] own = Arrays.copyOfRange(out, i * RESULTS, (i + 1) * RESULTS);
                assertThat(own)
                        .as("work-item %d, %s", i, way)
                        .startsWith(id * 10000L + lane * 100L + all.length, Math.ceilDiv(volume, size) * 100L + size)
                        .containsSequence(collectives(all, lane));
                if (all.length == size) {
                    assertThat(own).as("work-item %d, %s", i, way).containsSequence(relativeShuffles(all, lane));
                }
            }
        }
    }

    private static long[] collectives(long[] all, int lane) {
        return new long[] {
            Arrays.stream(all).sum(),
            (int) Arrays.stream(all, 0, lane + 1).sum(),
            Arrays.stream(all, 0, lane).map(x -> x & 0xffffffffL).reduce(0xffffffffL, Math::min),
            Arrays.stream(all).map(x -> (short) x).max().orElseThrow(),
            all[all.length - 1] * all[lane] + all[0] - all[(all.length - 1) / 2],
            all[Integer.remainderUnsigned((int) all[lane], all.length)],
            all.length > 9 ? 2 : 1,
            Arrays.stream(all, 0, lane + 1).map(x -> (short) x).max().orElseThrow()
        };
    }

    private static long[] relativeShuffles(long[] all, int lane) {
        int down = lane + 3;
        int up = lane - lane % 4 - 2;
        return new long[] {
            (int) (down < all.length ? all[down] : -all[down - all.length]),
            (short) (up >= 0 ? all[up] : -all[up + all.length]),
            (int) all[lane ^ 5]
        };
    }

    @Test
    void shouldCombineOverTheWorkGroupInEachRoundOfALoop() {
        int[] in = new Random(1).ints(70, -1000, 1000).toArray();
        double[] out = new double[in.length * 6];
        Kernels.run("""
                kernel void test(global const int *in, global double *out) {
                  size_t i = get_group_id(0) * 35 + get_local_linear_id();
                  int x = in[i], rounds = 0;
                  out += 6 * i;
                  for (int y = x; work_group_any(y > 0); y -= 100) rounds += work_group_all(y > -1200);
                  out[0] = rounds;
                  out[1] = work_group_reduce_add(x * 0.1f);
                  out[2] = work_group_scan_inclusive_add((long) x);
                  out[3] = work_group_scan_exclusive_max((double) x);
                  out[4] = work_group_broadcast(x, 5, 3);
                  out[5] = work_group_reduce_min((half) x);
                }
                """, new Size3(14, 5, 1), new Size3(7, 5, 1), in, out);

        for (int i = 0; i < in.length; i++) {
            int[] group = Arrays.copyOfRange(in, i - i % 35, i - i % 35 + 35);
            int least = Arrays.stream(group).min().orElseThrow();
            int most = Arrays.stream(group).max().orElseThrow();
            double[] expected = {
                Math.min(Math.ceilDiv(most, 100), Math.ceilDiv(least + 1200, 100)),
                Arrays.stream(group).sum() * 0.1,
                Arrays.stream(group, 0, i % 35 + 1).sum(),
                Arrays.stream(group, 0, i % 35).asDoubleStream().reduce(Double.NEGATIVE_INFINITY, Math::max),
                group[3 * 7 + 5],
                least
            };
            assertThat(Arrays.copyOfRange(out, 6 * i, 6 * i + 6)).containsExactly(expected, within(1e-3));
        }
    }

    @Test
    void shouldLetASubGroupWaitForALaterOne() {
        int[] out = new int[128];
        Kernels.run("""
                kernel void test(global int *out) {
                  local atomic_int turn;
                  int own[4] = {0, 0, 0, 0}, id = get_sub_group_id();
                  own[out[get_global_id(0)] + id] = 100 * id;
                  if (get_local_id(0) == 0) atomic_init(&turn, 3);
                  barrier(CLK_LOCAL_MEM_FENCE);
                  int seen = 0;
                  if (get_sub_group_local_id() == 0) {
                    while ((seen = atomic_load(&turn)) != id) {}
                    atomic_store(&turn, id - 1);
                  }
                  out[get_global_id(0)] = own[sub_group_broadcast(seen, 0)] + work_group_scan_exclusive_add(1);
                }
                """, 128, 64, out);

        assertThat(out)
                .isEqualTo(IntStream.range(0, 128)
                        .map(i -> i % 64 / 16 * 100 + i % 64)
                        .toArray());
    }

    @Test
    void shouldStrideBlocksOfABufferByTheSubGroupSize() {
        int[] words = IntStream.range(0, 64).toArray();
        new KernelRunner("""
                kernel void swap(global uint *words) {
                  words += 32 * get_sub_group_id();
                  intel_sub_group_block_write2(words, intel_sub_group_block_read2(words).yx + get_sub_group_local_id());
                }
                """).run("swap", 32, words);

        assertThat(words)
                .isEqualTo(IntStream.range(0, 64).map(i -> (i ^ 16) + i % 16).toArray());
    }

    @Test
    void shouldRefuseASubGroupSizeThatTheDeviceLacks() {
        assertThatThrownBy(() -> new KernelRunner("__attribute__((intel_reqd_sub_group_size(4))) kernel void k() {}"))
                .hasMessageContaining("kernel 'k' requires sub-groups of 4 work-items, and the sizes are [8, 16, 32]");
    }

    @Test
    void shouldRepeatTheEdgeInBlockReadsAndDropBlockWritesPastIt() {
        ImageFormats.Format format = new ImageFormats.Format(ImageFormats.RG, ImageFormats.UNSIGNED_INT8, 2);
        Picture from = new Picture(format, Picture.Tiling.Y, 12, 3, 1);
        Picture to = new Picture(format, Picture.Tiling.X, 12, 3, 1);
        for (int i = 0; i < 36; i++) {
            from.write(new double[] {i, 100 + i, 0, 0}, i % 12, i / 12, 0);
        }
        short[] read = new short[32];
        Kernels.run("""
                kernel void test(read_only image2d_t from, write_only image2d_t to, global ushort2 *read) {
                  read[get_global_id(0)] = intel_sub_group_block_read_us2(from, (int2) (-3, 2));
                  intel_sub_group_block_write2(to, (int2) (4, 2), intel_sub_group_block_read2(from, (int2) (0, 0)));
                }
                """, 16, 16, from, to, read);

        for (int lane = 0; lane < 16; lane++) {
            int pair = 124 + Math.clamp(lane - 2, 0, 11) + 256 * (24 + Math.clamp(lane - 1, 0, 11));
            assertThat(Arrays.copyOfRange(read, 2 * lane, 2 * lane + 2)).containsOnly(pair);
        }
        for (int x = 0; x < 12; x++) {
            assertThat(to.read(x, 2, 0)).startsWith(x < 2 ? new double[2] : new double[] {x - 2, 98 + x});
            assertThat(to.read(x, 1, 0)).startsWith(0, 0);
        }
    }
}

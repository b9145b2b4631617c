package org.cruller.backend.codegen;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.cruller.backend.abi.Size3;
import org.cruller.backend.exec.MemoryFault;
import org.cruller.backend.testing.KernelRunner;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** No kernel reaches memory that is not its own, on any target. {@link KernelRunner} checks the bytes around buffers. */
class MemorySafetyTest {
    @ParameterizedTest
    @MethodSource("org.cruller.backend.testing.KernelRunner#everyWay")
    void shouldCheckTheHighHalfOfALongIndex(Map<String, String> way) {
        KernelRunner runner = new KernelRunner(KernelRunner.build("""
                kernel void test(global const long *index, global int *out) { out[index[get_global_id(0)]] = 1; }""", ""), way);
        long[] index = LongStream.range(0, 64)
                .map(i -> i == 5 ? i + (1L << 32) : i == 40 ? i - (1L << 32) : i)
                .toArray();
        int[] out = new int[index.length];

        runner.run("test", index.length, index, out);

        assertThat(out)
                .isEqualTo(IntStream.range(0, 64)
                        .map(i -> i == 5 || i == 40 ? 0 : 1)
                        .toArray());
        assertThat(runner.faults()).extracting(MemoryFault::offset).containsExactly(4 * index[5]);
    }

    static List<Map<String, String>> ways() {
        return KernelRunner.everyWay();
    }

    private static KernelRunner runner(Map<String, String> way, String source) {
        return new KernelRunner(KernelRunner.build(source, ""), way);
    }

    @ParameterizedTest
    @MethodSource("ways")
    void shouldDropWritesAndReportEachPlaceOnce(Map<String, String> way) {
        KernelRunner runner = runner(way, """
                kernel void shift(global const int *from, global int *to) {
                  int i = get_global_id(0);
                  int value = from[i - 1];
                  to[i] = value + 1;
                }""");
        int[] to = new int[100];
        runner.run("shift", 128, IntStream.range(5, 200).toArray(), to);
        runner.run("shift", 128, IntStream.range(5, 200).toArray(), to);
        assertThat(to).startsWith(1, 6, 7).endsWith(104);
        assertThat(runner.faults().stream().map(MemoryFault::describe))
                .containsExactly(
                        "out-of-bounds read of 4 bytes at offset -4 of from in kernel shift, <source>:3, work-item (0, 0, 0)",
                        "out-of-bounds write of 4 bytes at offset 400 of to in kernel shift, <source>:4, work-item (100, 0, 0)");
    }

    @ParameterizedTest
    @MethodSource("ways")
    void shouldNotReportIdleLanes(Map<String, String> way) {
        KernelRunner runner = runner(way, """
                kernel void guarded(global uchar *bytes, global float4 *quads, int n) {
                  local int few[5];
                  int i = get_global_id(0), l = get_local_id(0);
                  if (l < 5) few[l] = l;
                  barrier(CLK_LOCAL_MEM_FENCE);
                  if (i < n) quads[i] += bytes[n - 1 - i] + bytes[i * 7 % n] + (l >= 3 && l < 8 ? few[l - 3] : 0);
                }""");
        byte[] bytes = new byte[37];
        Arrays.fill(bytes, (byte) 1);
        float[] quads = new float[37 * 4];
        runner.run("guarded", 64, bytes, quads, 37);
        assertThat(runner.faults()).isEmpty();
        assertThat(new float[] {quads[0], quads[4 * 7 + 3], quads[4 * 36 + 3]}).containsExactly(2, 6, 2);
    }

    @ParameterizedTest
    @MethodSource("ways")
    void shouldCheckLocalPrivateAndConstantArrays(Map<String, String> way) {
        KernelRunner runner = runner(way, """
                constant int table[4] = {1, 2, 3, 4};
                kernel void wild(global int *out, local int *given, int far) {
                  local int tile[64];
                  int own[4] = {5, 6, 7, 8}, i = get_global_id(0);
                  own[i + far] = given[i + far] = tile[i * far] = 9;
                  barrier(CLK_LOCAL_MEM_FENCE);
                  out[i] = table[i] + own[i + 1] + tile[far] + given[-far];
                }""");
        int[] out = new int[16];
        runner.run("wild", 16, out, new KernelRunner.Local(64), 100_000);
        assertThat(out).startsWith(7, 9, 11, 4, 0).endsWith(0);
        assertThat(runner.faults().stream().map(MemoryFault::object).distinct())
                .containsExactlyInAnyOrder("tile", "given", "table", "a private variable");
    }

    @ParameterizedTest
    @MethodSource("ways")
    void shouldFollowPointersThatMayLeadToSeveralObjects(Map<String, String> way) {
        KernelRunner runner = runner(way, """
                kernel void swap(global int *a, global int *b, int rounds) {
                  int i = get_global_id(0), one[2] = {i, 1}, other[2] = {-i, 2};
                  int *mine = i & 1 ? one : other;
                  mine[rounds & 1] += 10;
                  global int *from = a, *to = b;
                  for (int r = 0; r < rounds; r++) {
                    to[i] = from[i] + 1;
                    global int *was = from; from = to; to = was;
                  }
                  (i & 2 ? a : b)[i] += 1000 * (one[1] + mine[0]);
                }""");
        int[] a = new int[40];
        int[] b = new int[44];
        runner.run("swap", 48, a, new KernelRunner.Inside(b, 16), 3);
        assertThat(a).startsWith(2, 2, 2 - 1000, 2 + 14_000);
        assertThat(b).startsWith(0, 0, 0, 0, 3 + 1000, 3 + 12_000, 3, 3);
        assertThat(runner.faults())
                .anyMatch(fault -> fault.object().isEmpty())
                .allMatch(fault -> fault.workItem().x() == 40);
    }

    @ParameterizedTest
    @MethodSource("ways")
    void shouldSurviveNullAndMadeUpPointersAndBadDivisions(Map<String, String> way) {
        KernelRunner runner = runner(way, """
                kernel void rude(global int *out, global int *none, ulong address, int zero, long least) {
                  int i = get_global_id(0);
                  ((global int *) address)[i] = none[i] = 1;
                  atomic_inc((global int *) (address * i));
                  out[i] = (none == 0) + 10 / zero + i / (i & 1) + i % zero + (least / (zero - 1) == least);
                }""");
        int[] out = new int[32];
        runner.run("rude", 32, out, null, 4096L, 0, Long.MIN_VALUE);
        assertThat(out[1]).isEqualTo(13);
        assertThat(runner.faults()).hasSize(3).allMatch(MemoryFault::isWrite);
    }

    @ParameterizedTest
    @MethodSource("ways")
    void shouldNameTheWorkItemInGroupsWithShortRows(Map<String, String> way) {
        KernelRunner runner = runner(way, """
                kernel void corner(global int *out) {
                  barrier(CLK_GLOBAL_MEM_FENCE);
                  out[get_global_id(0) == 3 && get_global_id(1) == 4 && get_global_id(2) == 1 ? -1 : 0] = 1;
                }""");
        runner.run("corner", new Size3(4, 6, 2), new Size3(2, 3, 2), new int[1]);
        assertThat(runner.faults().stream().map(MemoryFault::workItem)).containsExactly(new Size3(3, 4, 1));
    }
}

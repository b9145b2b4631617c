package org.cruller.backend.exec;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.cruller.backend.abi.Size3;
import org.cruller.backend.testing.KernelRunner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Large launches get code of their own, which must still run each work-item once. */
class LargeLaunchTest {
    private static final String COUNT = """
            kernel void by_rows(global int *visits) {
              visits[get_global_id(1) * get_global_size(0) + get_global_id(0)] += 1 + get_global_id(1);
            }
            kernel void by_columns(global int *visits) {
              visits[get_global_id(0) * get_global_size(1) + get_global_id(1)] += 1 + get_global_id(1);
            }""";

    @ParameterizedTest
    @CsvSource({"192, 67, 1, 1", "192, 66, 4, 2", "128, 65, 128, 5", "192, 70, 3, 7", "100, 64, 10, 1"})
    void shouldRunEachWorkItemOnce(int width, int height, int groupWidth, int groupHeight) {
        KernelRunner runner = new KernelRunner(COUNT);
        Size3 global = new Size3(width, height, 1);
        Size3 local = new Size3(groupWidth, groupHeight, 1);
        int[] rows = new int[width * height];
        int[] columns = new int[width * height];
        runner.run("by_rows", global, local, rows);
        runner.run("by_columns", global, local, columns);
        assertThat(rows)
                .isEqualTo(
                        IntStream.range(0, rows.length).map(i -> 1 + i / width).toArray());
        assertThat(columns)
                .isEqualTo(
                        IntStream.range(0, rows.length).map(i -> 1 + i % height).toArray());
        assertThat(runner.faults()).isEmpty();
    }

    @Test
    void shouldNameTheWorkItemWhenLanesGoAlongY() {
        KernelRunner runner = new KernelRunner(COUNT);
        runner.run("by_columns", new Size3(100, 70, 1), new Size3(4, 1, 1), new int[100 * 70 - 1]);
        assertThat(runner.faults()).extracting(MemoryFault::workItem).containsOnly(new Size3(99, 69, 0));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void shouldFillABufferThatIsLargerThanTheCaches(int shift) {
        int items = 1 << 20;
        long[] wide = new long[6 * items + 1];
        new KernelRunner("""
                kernel void fill(global long *out, int shift) {
                  vstore2((long2) (get_global_id(0), 7), get_global_id(0), out + shift);
                }""").run("fill", items, wide, shift);
        long[] expected = new long[wide.length];
        for (int i = 0; i < items; i++) {
            expected[shift + 2 * i] = i;
            expected[shift + 2 * i + 1] = 7;
        }
        assertThat(Arrays.mismatch(wide, expected)).isEqualTo(-1);
    }
}

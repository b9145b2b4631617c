package org.cruller.backend.builtins;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PrintfTest {
    @Test
    void shouldFormatAsCDoes() {
        String printed = Kernels.run("""
                kernel void test(global int *one) {
                  int n = *one;
                  float x = n;
                  printf("plain, 100%% naïve\\n");
                  printf("%d|%5i|%-5d|%05d|%+d|% d|%.3d|%u\\n", -n, n, n, -n, n, n, n, -n);
                  printf("%hhd|%hu|%ld|%lu|%#x|%#o|%X|%c\\n", 255 * n, -n, LONG_MIN * n, -1L * n, 255 * n, 8 * n, 171 * n, 64 + n);
                  printf("%f|%.0f|%.2f|%10.3e|%E|%g|%g|%#g\\n", x, 2.5 * x, 1.005 * x, 1234.56 * x, -0.0 * x, 1e-5 * x, 1e5 * x, x);
                  printf("%a|%.1A|%f|%5f|%F\\n", x / 8, 1.99 * x, x / 0, -x / 0, NAN * x);
                  printf("%v2hlf|%v3hhd|%#v4hx|%.1v2lf\\n", (float2)(x, -x), (char3)(n, -n, 2), (ushort4)(n, 2, 3, -1), (double2)x);
                  printf("%s|%6s|%-4.2s|%*d|\\n", "whole", "right", "cut", 3 * n, n);
                }
                """, 1, 1, new int[] {1});

        assertThat(printed).isEqualTo("""
                plain, 100% naïve
                -1|    1|1    |-0001|+1| 1|001|4294967295
                -1|65535|-9223372036854775808|18446744073709551615|0xff|010|AB|A
                1.000000|2|1.00| 1.235e+03|-0.000000E+00|1e-05|100000|1.00000
                0x1p-3|0X2.0P+0|inf| -inf|NAN
                1.000000,-1.000000|1,-1,2|0x1,0x2,0x3,0xffff|1.0,1.0
                whole| right|cu  |  1|
                """);
    }

    @Test
    void shouldPrintWholeLinesWithTheStringsThatEachWorkItemChose() {
        String printed = Kernels.run("""
                constant char *constant names[] = {"zero", "one", "two"};
                kernel void test() {
                  int i = get_global_id(0);
                  if (i != 7) printf("%d %s %s %s\\n", i, i % 2 ? "odd" : "even", names[i % 3], &"abcd"[i % 4]);
                }
                """, 40, 20);

        String[] names = {"zero", "one", "two"};
        assertThat(printed.lines())
                .containsExactlyInAnyOrderElementsOf(IntStream.range(0, 40)
                        .filter(i -> i != 7)
                        .mapToObj(i ->
                                i + (i % 2 == 1 ? " odd " : " even ") + names[i % 3] + " " + "abcd".substring(i % 4))
                        .toList());
    }

    @Test
    void shouldReturnMinusOneForWhatTheBufferCannotHold() {
        int items = 30_000;
        int[] results = new int[items];

        String printed = Kernels.run("""
                kernel void test(global int *results) {
                  results[get_global_id(0)] = printf("%v16hld\\n", (int16)7);
                }
                """, items, 100, results);

        assertThat(IntStream.of(results).distinct()).containsExactlyInAnyOrder(0, -1);
        assertThat(printed.lines().count())
                .isEqualTo(IntStream.of(results).filter(result -> result == 0).count());
        assertThat(printed.lines().distinct()).containsExactly("7,".repeat(15) + "7");
    }
}

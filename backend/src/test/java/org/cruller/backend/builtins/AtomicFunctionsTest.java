package org.cruller.backend.builtins;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.cruller.backend.exec.MemoryFault;
import org.cruller.backend.testing.KernelRunner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AtomicFunctionsTest {
    private static final int ITEMS = 30;

    @ParameterizedTest
    @CsvSource({"atomic, int, global", "atom, int, local", "atom, long, global", "atom, long, local"})
    void shouldApplyEachUpdateOnce(String prefix, String type, String space) {
        long[] totals = new long[13];
        long[] tickets = new long[ITEMS];

        Kernels.run(
                """
                kernel void test(global TYPE *in_global, global long *totals, global long *tickets) {
                  local TYPE in_local[13];
                  volatile SPACE TYPE *p = in_SPACE;
                  TYPE i = get_global_id(0);
                  if (i < 13) p[i] = i == 4 || i == 9 ? -1 : 0;
                  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
                  tickets[i] = PREFIX_inc(p);
                  PREFIX_dec(p + 1);
                  PREFIX_add(p + 2, i);
                  PREFIX_sub(p + 3, i);
                  PREFIX_and(p + 4, ~i);
                  PREFIX_or(p + 5, i);
                  PREFIX_xor(p + 6, i);
                  PREFIX_min(p + 7, i - 5);
                  PREFIX_max(p + 8, i - 5);
                  PREFIX_min((volatile SPACE uTYPE *)p + 9, (uTYPE)(i - 5));
                  PREFIX_max((volatile SPACE uTYPE *)p + 10, (uTYPE)(i - 5));
                  PREFIX_add(p + 11, PREFIX_xchg(p + 11, (TYPE)0) + 2);
                  for (TYPE seen = 0, found; (found = PREFIX_cmpxchg(p + 12, seen, seen + 3)) != seen;) seen = found;
                  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
                  if (i < 13) totals[i] = p[i];
                }
                """.replace("PREFIX", prefix).replace("TYPE", type).replace("SPACE", space),
                ITEMS,
                ITEMS,
                new long[13],
                totals,
                tickets);

        assertThat(totals).containsExactly(30, -30, 435, -435, -32, 31, 1, -5, 24, 0, -1, 60, 90);
        assertThat(tickets).containsExactlyInAnyOrder(LongStream.range(0, ITEMS).toArray());
    }

    @Test
    void shouldWriteTheExpectedValueOnlyAfterAFailure() {
        KernelRunner runner = new KernelRunner("""
                kernel void test(global atomic_int *cells, global int *expected) {
                  int i = get_global_id(0);
                  atomic_compare_exchange_strong(cells + i, expected + i, 9);
                }""", "-cl-std=CL2.0");
        int[] cells = {1, 2, 0, 0};
        int[] expected = {1, 5};

        // The last two work-items read 0 from past the end, and succeed. A write there would be reported.
        runner.run("test", 4, cells, expected);

        assertThat(cells).containsExactly(9, 2, 9, 9);
        assertThat(expected).containsExactly(1, 2);
        assertThat(runner.faults()).isNotEmpty().noneMatch(MemoryFault::isWrite);
    }

    @Test
    void shouldExchangeFloatsAndFollowC11() {
        float[] reals = {1.5f, 0};
        int[] counts = new int[6];

        Kernels.run("""
                #define RELAXED memory_order_relaxed, memory_scope_work_group
                kernel void test(global float *reals, global atomic_int *counts) {
                  if (get_global_id(0) == 0) {
                    reals[1] = atomic_xchg(reals, -2.5f);
                    atomic_init(counts + 3, 7);
                    atomic_store_explicit(counts + 4, atomic_exchange_explicit(counts + 3, 8, RELAXED), RELAXED);
                  }
                  atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, RELAXED);
                  atomic_fetch_max_explicit(counts, (int)get_global_id(0) - 3, RELAXED);
                  int seen = atomic_load_explicit(counts + 1, RELAXED);
                  while (!atomic_compare_exchange_weak_explicit(counts + 1, &seen, seen + 2, memory_order_relaxed, RELAXED)) {}
                  if (!atomic_flag_test_and_set_explicit((global atomic_flag *)counts + 5, RELAXED)) {
                    atomic_fetch_add_explicit(counts + 2, 1, RELAXED);
                  }
                }
                """, ITEMS, ITEMS, reals, counts);

        assertThat(reals).containsExactly(-2.5f, 1.5f);
        assertThat(counts).containsExactly(26, 60, 1, 8, 7, 1);
    }
}

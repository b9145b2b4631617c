package org.cruller.backend.check;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.Map;
import org.cruller.backend.BuildException;
import org.cruller.backend.CompiledProgram;
import org.cruller.backend.abi.Size3;
import org.cruller.backend.exec.Finding;
import org.cruller.backend.frontend.ClangCompiler;
import org.cruller.backend.testing.KernelRunner;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each kernel has its fault if its last argument is 1, and is the near twin without it if that is 0. */
class KernelChecksTest {
    private static final Map<String, String> CHECKS = Map.of(Finding.CHECK_VARIABLE, "1");

    private static final String SOURCE = """
            #pragma OPENCL EXTENSION cl_khr_fp16 : enable
            #define K(name) kernel void name(global int *out, int bug)
            #define L ((int) get_local_id(0))
            #define G ((int) get_global_id(0))
            K(bounds) { out[G + 4 * bug] = 1; }
            K(misaligned) { if (G == 3) *(global int4 *) (out + 4 + bug) = 1; }
            K(local_race) { local int tile[64]; tile[L] = 0; barrier(CLK_LOCAL_MEM_FENCE); tile[L] = L;
              if (!bug) barrier(CLK_LOCAL_MEM_FENCE);
              out[G] = tile[L & 32 ? 0 : L]; }
            K(wrong_fence) { out[G] = G; barrier(bug ? CLK_LOCAL_MEM_FENCE : CLK_GLOBAL_MEM_FENCE);
              if (G == 1) out[1] = out[40]; }
            K(groups_race) { if (L == 5) out[0] = bug ? G : 7; }
            K(plain_counter) { atomic_inc(out); if (bug && G == 127) out[1] = out[0]; }
            K(bytes) { ((global char *) out)[G >> bug] = G + 1; }
            K(halves) { local half tile[64]; if (L < 2 || !bug) tile[L] = 1; barrier(CLK_LOCAL_MEM_FENCE);
              out[G] = tile[L]; }
            K(sub_group_race) { local int tile[64]; tile[L] = 0; barrier(CLK_LOCAL_MEM_FENCE); tile[L] = L;
              sub_group_barrier(CLK_LOCAL_MEM_FENCE); if (L == 20) out[G] = tile[bug ? 15 : 16]; }
            K(message) { global atomic_int *flag = (global atomic_int *) out;
              if (G == 0) { out[1] = 5; atomic_store_explicit(flag, 1, memory_order_release); }
              if (G == 64 && (bug ? atomic_load_explicit(flag, memory_order_relaxed) : atomic_load(flag))) out[2] = out[1]; }
            K(stored_pointer) { ((global int *) ((ulong) out + 4 * out[127]))[G == 9 && bug ? 8 : G & 63] = L + 1; }
            K(components) { if (G <= bug) ((global int4 *) out)[0].y = G + 1; if (G == 9) ((global int4 *) out)[0].x = 1; }
            K(early_return) { if (bug && L == 33) return; barrier(CLK_LOCAL_MEM_FENCE); }
            K(two_barriers) { if (L < 20 || !bug) barrier(CLK_LOCAL_MEM_FENCE);
              else barrier(CLK_GLOBAL_MEM_FENCE); }
            K(half_a_sub_group) { if (L < (bug ? 8 : 16)) out[G] = sub_group_reduce_add(L); }
            K(scalar) { int sum; if (!bug) sum = 0; for (int i = 0; i < 3; i++) sum += i; out[G] = sum; }
            K(array) { int own[4]; own[G & 1] = 1; if (own[(G & 1) + 2 * bug]) out[G] = 1; }
            K(indexed) { local int tile[64]; int i; tile[L] = bug ? i : i & 0; out[G + (tile[L] & 4)] = 1; }
            K(bins) { local int bins[4]; if (L < 4 - bug) bins[L] = 0; barrier(CLK_LOCAL_MEM_FENCE);
              atomic_inc(bins + L % 4); }
            typedef struct { char tag; int value, unused; } item;
            K(padding) { item one; one.tag = 1; one.value = 2; if (G < 9) ((global item *) out)[G] = one;
              if (bug && G == 0) out[64] = one.unused; }
            K(shuffled) { int x; if (L % 16 == 3) x = 1; out[G] = intel_sub_group_shuffle(x, 3 + bug); }
            """;

    private static CompiledProgram program;

    @BeforeAll
    static void build() throws BuildException {
        Map<String, String> environment = new HashMap<>(System.getenv());
        environment.putAll(CHECKS);
        program = ClangCompiler.fromEnvironment(environment).build(SOURCE, "-cl-std=CL3.0");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            bounds           | OUT_OF_BOUNDS |  5 | write of 4 bytes at offset 512 of out
            misaligned       | MISALIGNED    |  6 | offset 20 of out in kernel misaligned, <source>:6, work-item (3, 0, 0)
            local_race       | RACE          |  9 | work-item (32, 0, 0), against the write at <source>:7, work-item (0, 0, 0)
            wrong_fence      | RACE          | 11 | read of 4 bytes at offset 160 of out
            groups_race      | RACE          | 12 | (69, 0, 0), against the write at <source>:12, work-item (5, 0, 0)
            plain_counter    | RACE          | 13 | against the atomic update
            bytes            | RACE          | 14 | write of 1 bytes at offset 0 of out
            halves           | UNINITIALISED | 16 | write of an uninitialised value to out in kernel halves, <source>:16, work-item (2, 0, 0)
            sub_group_race   | RACE          | 18 | (20, 0, 0), against the write at <source>:17, work-item (15, 0, 0)
            message          | RACE          | 21 | another work-group
            stored_pointer   | RACE          | 22 | at address 0x100000020
            components       | RACE          | 23 | write of 4 bytes at offset 4 of out
            early_return     | DIVERGENCE    | 24 | work-item (33, 0, 0) does not come to it
            two_barriers     | DIVERGENCE    | 25 | also waits at <source>:26, work-item (20, 0, 0)
            half_a_sub_group | DIVERGENCE    | 27 | work-item (8, 0, 0) does not come to it
            scalar           | UNINITIALISED | 28 | write of an uninitialised value to out
            array            | UNINITIALISED | 29 | branch that depends on an uninitialised value
            indexed          | UNINITIALISED | 30 | address that depends on an uninitialised value
            bins             | UNINITIALISED | 32 | atomic update of uninitialised memory in kernel bins, <source>:32, work-item (3, 0, 0)
            padding          | UNINITIALISED | 35 | write of an uninitialised value to out
            shuffled         | UNINITIALISED | 36 | write of an uninitialised value to out
            """)
    void shouldFindTheFaultOnceAndNothingInItsTwin(String kernel, Finding.Kind kind, int line, String words) {
        KernelRunner runner = new KernelRunner(program, CHECKS);
        runner.run(kernel, 128, new int[128], 0);
        assertThat(runner.findings()).isEmpty();

        runner.run(kernel, 128, new int[128], 1);
        runner.run(kernel, 128, new int[128], 1);

        assertThat(runner.findings()).singleElement().satisfies(finding -> {
            assertThat(finding.describe()).contains(words);
            assertThat(finding.kind()).isEqualTo(kind);
            assertThat(finding.kernel()).isEqualTo(kernel);
            assertThat(finding.source().line()).isEqualTo(line);
        });
    }

    @Test
    void shouldNameWorkItemsOfAGroupWithShortRows() {
        KernelRunner runner = new KernelRunner(KernelRunner.build("""
                kernel void run(global int *out) {
                  if (get_global_id(0) == 4 && get_global_id(1) > 7) out[0] = get_global_id(1);
                }
                """, ""), CHECKS);
        runner.run("run", new Size3(6, 10, 1), new Size3(3, 5, 1), new int[1]);

        assertThat(runner.findings())
                .flatMap(Finding::workItems)
                .containsExactly(new Size3(4, 9, 0), new Size3(4, 8, 0));
    }

    @Test
    void shouldRunAProgramThatWasBuiltForChecksWithoutThem() {
        int[] out = new int[64];
        KernelRunner runner = new KernelRunner(program, Map.of());
        runner.run("scalar", 64, out, 1);

        assertThat(out).containsOnly(3);
        assertThat(runner.findings()).isEmpty();
    }
}

package org.cruller.backend.builtins;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.MemorySegment;
import java.util.Map;
import org.cruller.backend.CompiledProgram;
import org.cruller.backend.binary.KernelImage;
import org.cruller.backend.exec.MemoryFault;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Op;
import org.cruller.backend.testing.KernelRunner;
import org.cruller.backend.vectorize.Vectorizer;
import org.junit.jupiter.api.Test;

class GenericPointersTest {
    private static final CompiledProgram PROGRAM = KernelRunner.build("""
            int space(int *p) { return (to_global(p) != NULL) + 2 * (to_local(p) != NULL) + 4 * (to_private(p) != NULL); }

            kernel void mixed(global int *out) {
              local int shared[4];
              int id = get_global_id(0), own = 30;
              shared[id] = 20;
              out[id] = 10;
              int *choices[] = {&out[id], &shared[id], &own, NULL}, *p = choices[id];
              int (^tagged)(int) = ^(int value) { return value + space(p); };
              out[id] = tagged(p ? ++*p : 0);
            }

            kernel void chosen(global int *out) {
              local int4 shared[4];
              int id = get_global_id(0);
              int4 own = 30, *p = id == 1 ? (int4 *) &shared[id] : id == 2 ? (int4 *) &own : (int4 *) out + id;
              shared[id] = 20;
              for (int round = 0; round < out[16]; round++) {
                *p += space((int *) p);
                atomic_fetch_add((atomic_int *) p, 100);
                ((global int4 *) out)[id] = *p;
                if (id == 3) p = &own;
              }
              atomic_store((atomic_int *) &out[4 * id + 3], -id);
            }

            kernel void looked_up(global int *out, int beyond) {
              local int shared[16];
              int id = get_global_id(0), own = 30;
              shared[15 - id] = 20;
              int *choices[] = {&out[id], &shared[15 - id], &own}, *p = choices[id % 3 + (id == 5) * beyond];
              int *q = out[16] ? (int *) &shared[15 - id] : (int *) &out[15 - id + 17];
              out[id] = space(p) + *p + 100 * *q;
            }

            void add(int *to, const int *from) { *to += to_private(from) ? *to_private(from) : *to_global(from); }

            kernel void traced(global int *out) {
              int own = 5;
              add(&own, out + get_global_id(0));
              add(out + get_global_id(0), &own);
            }
            """, "-cl-std=CL2.0");

    private final KernelRunner runner = new KernelRunner(PROGRAM, Map.of());

    @Test
    void shouldFollowAPointerIntoAnySpace() {
        int[] out = new int[4];
        runner.run("mixed", 4, out);
        assertThat(out).containsExactly(12, 23, 35, 0);
        assertThat(runner.faults()).isEmpty();
    }

    @Test
    void shouldBranchBetweenTheSpacesThatAPointerMayLeadTo() {
        int[] out = new int[17];
        out[16] = 2;
        runner.run("chosen", 4, out);
        assertThat(out).containsExactly(202, 2, 2, 0, 224, 24, 24, -1, 238, 38, 38, -2, 134, 34, 34, -3, 2);
        assertThat(Vectorizer.hasUntracedAccess(KernelImage.read(MemorySegment.ofArray(PROGRAM.kernelImage("chosen")))))
                .isFalse();
    }

    @Test
    void shouldTracePointersThroughAShortArrayAndReportAnIndexPastIt() {
        int[] out = new int[33];
        out[16] = 1;
        runner.run("looked_up", 16, out, 0);
        assertThat(out).startsWith(2001, 2022, 2034, 2001, 2022, 2034);
        assertThat(runner.faults()).isEmpty();
        assertThat(Vectorizer.hasUntracedAccess(
                        KernelImage.read(MemorySegment.ofArray(PROGRAM.kernelImage("looked_up")))))
                .isFalse();

        out = new int[33];
        out[32] = 7;
        runner.run("looked_up", 16, out, 1);
        assertThat(out).startsWith(701, 22, 34, 1, 22, 0);
        assertThat(runner.faults()).extracting(MemoryFault::offset).hasSize(2).contains(24L);
    }

    @Test
    void shouldCompileATracedPointerAsANamedOne() {
        int[] out = {1, 2};
        runner.run("traced", 2, out);
        assertThat(out).containsExactly(7, 9);
        Function kernel = KernelImage.read(MemorySegment.ofArray(PROGRAM.kernelImage("traced")));
        assertThat(Vectorizer.hasUntracedAccess(kernel)).isFalse();
        assertThat(kernel.instructions()).noneMatch(step -> step.op() == Op.ALLOCATE || step.op() == Op.BRANCH);
    }
}

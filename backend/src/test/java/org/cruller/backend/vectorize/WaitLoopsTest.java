package org.cruller.backend.vectorize;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.stream.IntStream;
import org.cruller.backend.CompiledProgram;
import org.cruller.backend.binary.KernelImage;
import org.cruller.backend.testing.KernelRunner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class WaitLoopsTest {
    private static final CompiledProgram PROGRAM = KernelRunner.build("""
            #define KERNEL(name) kernel void name(volatile global int *p)
            KERNEL(swap) { while (atomic_cmpxchg(p, 0, 1) != 0); p[2]++; atomic_xchg(p, 0); }
            KERNEL(flagged) {
              for (bool done = false; !done;) if (atomic_xchg(p, 1) == 0) { p[2]++; done = true; atomic_xchg(p, 0); }
            }
            KERNEL(ticket) { int mine = atomic_inc(p); while (p[1] != mine); p[2]++; p[1] = mine + 1; }
            KERNEL(repeated) {
              for (int i = 0; i <= p[1]; i++) {
                while (atomic_flag_test_and_set((atomic_flag *) p));
                p[2]++;
                atomic_flag_clear((atomic_flag *) p);
              }
            }
            KERNEL(backwards) {
              volatile local int turn;
              int me = get_local_id(0);
              turn = get_local_size(0) - 1;
              barrier(CLK_LOCAL_MEM_FENCE);
              while (turn != me);
              p[get_global_id(0)] = turn--;
            }

            KERNEL(retry) { int old; do old = *p; while (atomic_cmpxchg(p, old, old * 3) != old); }
            KERNEL(probe) { for (int at = get_global_id(0); atomic_cmpxchg(p + at, 0, 1) != 0; at = (at + 1) & 63); }
            KERNEL(search) { for (int i = 0; !*p && i < 1000; i++) if (p[i + 1] == 7) *p = i; }
            KERNEL(steal) { for (int i; (i = atomic_inc(p)) < p[1];) p[2 + i] = i; }
            KERNEL(leader) { if (get_local_id(0) == 0) while (p[get_group_id(0)] == 0); barrier(CLK_GLOBAL_MEM_FENCE); }
            """, "-cl-std=CL2.0");

    private final KernelRunner runner = new KernelRunner(PROGRAM, Map.of());

    @ParameterizedTest
    @ValueSource(strings = {"swap", "flagged", "ticket", "repeated"})
    void shouldLetEachWorkItemHaveTheLock(String kernel) {
        int[] words = new int[3];
        runner.run(kernel, 128, words);
        assertThat(words[2]).isEqualTo(128);
    }

    @Test
    void shouldLetAWorkItemWaitForALaterOne() {
        int[] turns = new int[128];
        runner.run("backwards", 128, turns);
        assertThat(turns).isEqualTo(IntStream.range(0, 128).map(i -> i % 64).toArray());
    }

    @ParameterizedTest
    @ValueSource(strings = {"retry", "probe", "search", "steal", "leader"})
    void shouldLeaveOtherLoopsToTheVectorizer(String kernel) {
        assertThat(WaitLoops.areIn(KernelImage.read(MemorySegment.ofArray(PROGRAM.kernelImage(kernel)))))
                .isFalse();
    }
}

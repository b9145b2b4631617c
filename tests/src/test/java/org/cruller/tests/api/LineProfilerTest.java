package org.cruller.tests.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.stream.IntStream;
import org.cruller.backend.profiling.ThreadLog;
import org.cruller.perf.KernelProfile;
import org.cruller.perf.LineProfile;
import org.cruller.perf.LineProfiler;
import org.cruller.runtime.Buffer;
import org.cruller.runtime.Kernel;
import org.cruller.runtime.NdRange;
import org.cruller.runtime.Program;
import org.junit.jupiter.api.Test;

/** Counts are exact, so they are checked here. {@code cruller bench lines} checks the times. */
class LineProfilerTest extends OnEmulator {
    private static final String COOPERATING = """
            kernel void total(global int *out) {
              local int sums[64];
              int own = get_local_linear_id(), n = get_local_size(0) * get_local_size(1);
              sums[own] = 1;
              for (int step = 1; step < n; step *= 2) {
                barrier(CLK_LOCAL_MEM_FENCE);
                if (own % (2 * step) == 0 && own + step < n)
                  sums[own] += sums[own + step];
              }
              if (own == 0)
                atomic_add(out, sums[0]);
              if (own > 100)
                out[1] = own;
            }
            kernel void plain(global int *out) { out[0] = 0; }
            """;

    @Test
    void shouldCountVisitsAcrossBarriersPiecesAndLaunches() {
        LineProfiler profiler = LineProfiler.start(device, "total:3");
        Program program = context.buildProgram(COOPERATING, "-cl-std=CL2.0");
        Buffer out = context.createBuffer(new int[2]);
        Kernel kernel = program.createKernel("total").setArguments(out);

        queue.enqueue(kernel, NdRange.of(64 * 500 + 5).withLocal(64));
        queue.enqueue(kernel, NdRange.of(4, 32).withLocal(2, 32));

        int items = 64 * 500 + 5 + 4 * 32;
        int groups = 501 + 2;
        assertThat(ints(out)).containsExactly(items, 0);
        KernelProfile profile = profiler.profiles().getFirst();
        assertThat(profile.lines())
                .extracting(LineProfile::line, LineProfile::workItemVisits)
                .contains(
                        tuple(4, (long) items),
                        tuple(8, (long) items - groups),
                        tuple(11, (long) groups),
                        tuple(13, 0L));
        assertThat(line(profile, 4).activeShare()).isOne();
        assertThat(line(profile, 4).threadVisits()).isEqualTo(profile.threads());
        assertThat(line(profile, 11).activeShare()).isLessThan(0.3);
        assertThat(profile.lines().stream().mapToDouble(LineProfile::timeShare).sum())
                .isCloseTo(1, within(1e-6));
        assertThat(program.createKernel("plain").info().profiling()).isNull();
        assertThat(profiler.warnings()).isEmpty();

        List<ThreadLog> logs = profile.logs().logs();
        assertThat(logs.stream()
                        .mapToInt(log -> Long.bitCount(log.dispatchMask()))
                        .sum())
                .isEqualTo(4 * 32);
        assertThat(logs).anyMatch(log -> log.lastId().x() == 3 && log.lastId().y() == 31);
        assertThat(logs).allMatch(log -> log.timestamps().getFirst() > 0 && log.epilog() > log.prolog());
    }

    @Test
    void shouldCountLongDivergentLoopsInAProgramFromABinary() {
        byte[] binary = context.buildProgram("""
                kernel void walk(global volatile int *out) {
                  for (int i = 0; i < get_global_id(0) % 2 * 5000; i++)
                    out[get_global_id(0)] += i;
                }
                """).binary();
        LineProfiler all = LineProfiler.start(device, "*");
        LineProfiler one = LineProfiler.start(device, "walk:1:3");
        Program program = context.createProgram(binary);
        program.build("");
        Kernel kernel = program.createKernel("walk").setArguments(context.createBuffer(new int[1000]));
        assertThat(one.warnings()).containsExactly("kernel 'walk' has no profile, because it has not run");

        queue.enqueue(kernel, NdRange.of(1000)).await();

        assertThat(all.profiles().getFirst().lines()).map(LineProfile::line).contains(2, 3);
        assertThat(one.profiles().getFirst().lines())
                .extracting(LineProfile::line, LineProfile::workItemVisits, LineProfile::activeShare)
                .containsExactly(tuple(3, 500 * 5000L, 0.5));
        assertThat(program.binary()).isEqualTo(binary);
    }

    @Test
    void shouldWatchAnyNumberOfLinesAndLogOnlyTheFirstThreads() {
        LineProfiler profiler = LineProfiler.start(device, "many:3");
        String step = "  x = x * x ^ x >> 3;\n";
        Kernel kernel = kernel("kernel void many(global int *out) { int x = get_global_id(0);\n" + step.repeat(60)
                + "out[get_global_id(0)] = x; }");

        queue.enqueue(kernel.setArguments(context.createBuffer(new int[1 << 17])), NdRange.of(1 << 17))
                .await();

        KernelProfile profile = profiler.profiles().getFirst();
        assertThat(profile.lines())
                .map(LineProfile::line)
                .isEqualTo(IntStream.rangeClosed(1, 62).boxed().toList());
        assertThat(profile.logs().logs()).hasSize(1024);
        assertThat(profile.report()).contains(" (" + (profile.threads() - 1024) + " later threads left no log)\n");
    }

    private static LineProfile line(KernelProfile profile, int number) {
        return profile.lines().stream()
                .filter(line -> line.line() == number)
                .findFirst()
                .orElseThrow();
    }
}

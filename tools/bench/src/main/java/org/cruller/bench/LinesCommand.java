package org.cruller.bench;

import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.cruller.perf.KernelTimer;
import org.cruller.perf.LineProfile;
import org.cruller.perf.LineProfiler;
import org.cruller.runtime.CommandQueue;
import org.cruller.runtime.Context;
import org.cruller.runtime.Device;
import org.cruller.runtime.Kernel;
import org.cruller.runtime.NdRange;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;

/**
 * Measures the line profiler's accuracy on kernels with two loops. The truth is the time of each loop run alone, with no
 * probes.
 */
@Command(name = "lines", description = "Checks the line profiler against kernels whose two loops have known costs.")
final class LinesCommand implements Callable<Integer> {
    private static final double ALLOWED_POINTS = 10;
    private static final int LAUNCHES = 30;
    private static final int TURNS = 6;
    private static final int TABLE_LENGTH = 1 << 16;
    private static final int FIRST_LOOP_LINE = 3;
    private static final String STEP = "x = x * x * 0.1f + 0.3f;";

    private record Loop(String body, int rounds) {}

    private record Case(String name, int items, Loop first, Loop second) {
        String source() {
            return """
                    kernel void run(global float *out, global const float *table, int first, int second) {
                      int id = get_global_id(0); float x = id * 1e-6f;
                      for (int i = 0; i < first; i++) { %s }
                      for (int i = 0; i < second; i++) { %s }
                      out[id] = x;
                    }
                    """.formatted(first.body(), second.body());
        }
    }

    private static final List<Case> CASES = List.of(
            new Case("9:1 by rounds", 1 << 14, new Loop(STEP, 900), new Loop(STEP, 100)),
            new Case("1:9 by rounds", 1 << 14, new Loop(STEP, 100), new Loop(STEP, 900)),
            new Case("9:1 by body", 1 << 14, new Loop(STEP.repeat(9), 100), new Loop(STEP, 100)),
            new Case("9:1 in short loops", 1 << 18, new Loop(STEP, 45), new Loop(STEP, 5)),
            new Case("9:1 in one work-item", 1, new Loop(STEP, 900_000), new Loop(STEP, 100_000)),
            new Case("sine against a step", 1 << 14, new Loop("x = sin(x);", 100), new Loop(STEP, 400)),
            new Case("loads against a step", 1 << 14, new Loop("x += table[id + i];", 800), new Loop(STEP, 200)));

    @Override
    public Integer call() {
        System.out.println("The first loop's share      Alone   Profiled   Points off");
        double worst = 0;
        for (Case trial : CASES) {
            double truth = 100 * shareAlone(trial);
            double profiled = 100 * profiledShare(trial);
            worst = Math.max(worst, Math.abs(profiled - truth));
            System.out.printf(
                    Locale.ROOT,
                    "%-24s %7.1f%% %9.1f%% %12.1f%n",
                    trial.name(),
                    truth,
                    profiled,
                    Math.abs(profiled - truth));
        }
        return worst <= ALLOWED_POINTS ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    // The three take turns, so that the JIT compiler's work, or another program's, does not fall on one alone.
    private static double shareAlone(Case trial) {
        double neither = Double.MAX_VALUE;
        double first = Double.MAX_VALUE;
        double second = Double.MAX_VALUE;
        for (int turn = 0; turn < TURNS; turn++) {
            neither = Math.min(neither, nanos(trial, 0, 0));
            first = Math.min(first, nanos(trial, trial.first().rounds(), 0));
            second = Math.min(second, nanos(trial, 0, trial.second().rounds()));
        }
        return (first - neither) / (first + second - 2 * neither);
    }

    private static double nanos(Case trial, int first, int second) {
        try (Device device = Device.open()) {
            KernelTimer timer = KernelTimer.start(device);
            launch(device, trial, first, second);
            return (double) timer.times()
                    .contexts()
                    .getFirst()
                    .kernels()
                    .getFirst()
                    .statistics()
                    .min();
        }
    }

    private static double profiledShare(Case trial) {
        try (Device device = Device.open()) {
            LineProfiler profiler = LineProfiler.start(device, "run");
            launch(device, trial, trial.first().rounds(), trial.second().rounds());
            List<LineProfile> lines = profiler.profiles().getFirst().lines();
            double first = ticks(lines, FIRST_LOOP_LINE);
            return first / (first + ticks(lines, FIRST_LOOP_LINE + 1));
        }
    }

    private static double ticks(List<LineProfile> lines, int number) {
        return lines.stream()
                .filter(line -> line.line() == number)
                .mapToDouble(line -> (double) line.ticks())
                .sum();
    }

    private static void launch(Device device, Case trial, int first, int second) {
        Context context = device.createContext();
        CommandQueue queue = context.createQueue();
        Kernel kernel = context.buildProgram(trial.source())
                .createKernel("run")
                .setArguments(
                        context.createBuffer(new float[trial.items()]),
                        context.createBuffer(new float[TABLE_LENGTH]),
                        first,
                        second);
        for (int i = 0; i < LAUNCHES; i++) {
            queue.enqueue(kernel, NdRange.of(trial.items())).await();
        }
    }
}

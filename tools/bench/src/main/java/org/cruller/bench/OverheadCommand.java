package org.cruller.bench;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;

/**
 * Measures what each profiling tool adds to a launch. That is less than two runs of JMH may differ by, so here the tools
 * take turns in short batches, each on a device of its own.
 */
@Command(name = "overhead", description = "Measures what each profiling tool adds to a launch.")
final class OverheadCommand implements Runnable {
    private static final int TURNS = 1200;
    private static final int LAUNCHES_PER_TURN = 500;

    @Override
    public void run() {
        LaunchBenchmark.Tool[] tools = LaunchBenchmark.Tool.values();
        List<LaunchBenchmark> devices = new ArrayList<>();
        for (LaunchBenchmark.Tool tool : tools) {
            devices.add(new LaunchBenchmark());
            devices.getLast().tool = tool;
            devices.getLast().buildKernel();
        }
        double[][] micros = new double[tools.length][TURNS];
        for (int turn = 0; turn < TURNS; turn++) {
            for (int i = 0; i < tools.length; i++) {
                micros[i][turn] = launch(devices.get(i));
            }
        }
        devices.forEach(LaunchBenchmark::closeDevice);
        System.out.println("Tool            Launch and finish (µs)    Added");
        for (int i = 0; i < tools.length; i++) {
            double own = warmMedian(micros[i]);
            System.out.printf(Locale.ROOT, "%-15s %22.3f %+8.3f%n", tools[i], own, own - warmMedian(micros[0]));
        }
    }

    private static double launch(LaunchBenchmark device) {
        long start = System.nanoTime();
        for (int i = 0; i < LAUNCHES_PER_TURN; i++) {
            device.launchAndFinish();
        }
        return (System.nanoTime() - start) / 1e3 / LAUNCHES_PER_TURN;
    }

    /** The first half of the turns is the JIT compiler's. */
    private static double warmMedian(double[] turns) {
        return Arrays.stream(turns).skip(TURNS / 2).sorted().toArray()[TURNS / 4];
    }
}

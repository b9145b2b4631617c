package org.cruller.bench;

import org.cruller.perf.KernelTimer;
import org.cruller.perf.LineProfiler;
import org.cruller.runtime.Kernel;
import org.cruller.runtime.NdRange;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** A launch of next to no work, alone and with each profiling tool listening. */
@SuppressWarnings("NullAway.Init")
public class LaunchBenchmark extends OnDevice {
    /** What listens. */
    public enum Tool {
        NONE,
        /** A line profiler that names another kernel. */
        IDLE_PROFILER,
        TIMER,
        PROFILER
    }

    private static final int ITEMS = 64;
    private static final int STREAM_LENGTH = 1000;

    @Param
    public Tool tool;

    private final NdRange range = NdRange.of(ITEMS);
    private Kernel kernel;

    @Setup
    public void buildKernel() {
        switch (tool) {
            case NONE -> {}
            case IDLE_PROFILER -> LineProfiler.start(device, "other");
            case TIMER -> KernelTimer.start(device);
            case PROFILER -> LineProfiler.start(device, "*");
        }
        kernel = context.buildProgram(INCREMENT)
                .createKernel("add")
                .setArguments(context.createBuffer(new int[ITEMS]), 1);
    }

    @Benchmark
    public void launchAndFinish() {
        queue.enqueue(kernel, range);
        queue.finish();
    }

    @Benchmark
    @OperationsPerInvocation(STREAM_LENGTH)
    public void launchInStream() {
        for (int i = 0; i < STREAM_LENGTH; i++) {
            queue.enqueue(kernel.setArgument(1, i), range);
        }
        queue.finish();
    }
}

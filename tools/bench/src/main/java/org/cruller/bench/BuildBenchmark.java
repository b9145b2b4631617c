package org.cruller.bench;

import java.util.UUID;
import org.cruller.runtime.Buffer;
import org.cruller.runtime.Kernel;
import org.cruller.runtime.NdRange;
import org.cruller.runtime.Program;
import org.openjdk.jmh.annotations.Benchmark;

/** From a source to the end of its kernel's first launch. */
public class BuildBenchmark extends OnDevice {
    private static final int ITEMS = 64;

    private final Buffer counts = context.createBuffer(new int[ITEMS]);

    @Benchmark
    public void cached() {
        buildAndLaunch(INCREMENT);
    }

    @Benchmark
    public void unseen() {
        buildAndLaunch(
                INCREMENT.replace("+= step", "+= step ^ " + UUID.randomUUID().hashCode()));
    }

    private void buildAndLaunch(String source) {
        try (Program program = context.buildProgram(source);
                Kernel kernel = program.createKernel("add")) {
            queue.enqueue(kernel.setArguments(counts, 1), NdRange.of(ITEMS)).await();
        }
    }
}

package org.cruller.bench;

import java.util.concurrent.TimeUnit;
import org.cruller.runtime.CommandQueue;
import org.cruller.runtime.Context;
import org.cruller.runtime.Device;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** What the JMH benchmarks share: their settings, and a device with a queue. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Fork(value = 1, jvmArgsAppend = "--sun-misc-unsafe-memory-access=allow")
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
public abstract class OnDevice {
    static final String INCREMENT =
            "kernel void add(global int *counts, int step) { counts[get_global_id(0)] += step; }";

    final Device device = Device.open();
    final Context context = device.createContext();
    final CommandQueue queue = context.createQueue();

    OnDevice() {}

    @TearDown
    public void closeDevice() {
        device.close();
    }
}

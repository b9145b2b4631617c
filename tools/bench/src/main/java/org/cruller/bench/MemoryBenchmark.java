package org.cruller.bench;

import org.cruller.runtime.Buffer;
import org.cruller.runtime.MapAccess;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Moves Java arrays to and from buffers, small and large. */
@SuppressWarnings("NullAway.Init")
public class MemoryBenchmark extends OnDevice {
    @Param({"4096", "67108864"})
    public int bytes;

    private float[] array;
    private Buffer first;
    private Buffer second;

    @Setup
    public void createBuffers() {
        array = new float[bytes / Float.BYTES];
        first = context.createBuffer(array);
        second = context.createBuffer(array);
    }

    @Benchmark
    public void createAndRelease() {
        context.createBuffer(array).close();
    }

    @Benchmark
    public void write() {
        queue.write(first, array);
    }

    @Benchmark
    public void read() {
        queue.read(first, array);
    }

    @Benchmark
    public void copy() {
        queue.enqueueCopy(first, second, 0, 0, bytes).await();
    }

    @Benchmark
    public void mapAndUnmap() {
        queue.enqueueUnmap(queue.enqueueMap(first, true, MapAccess.WRITE, 0, bytes));
    }
}

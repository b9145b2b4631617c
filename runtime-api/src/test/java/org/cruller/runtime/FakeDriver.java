package org.cruller.runtime;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import org.cruller.backend.abi.Size3;
import org.cruller.backend.builtins.PrintfBuffer;
import org.cruller.runtime.driver.DeviceInfo;
import org.cruller.runtime.driver.DeviceKernel;
import org.cruller.runtime.driver.Driver;
import org.cruller.runtime.driver.DriverBuffer;
import org.cruller.runtime.driver.DriverException;
import org.cruller.runtime.driver.ExecutionTimes;
import org.cruller.runtime.driver.Gpgpu;
import org.cruller.runtime.driver.ImageSurface;
import org.cruller.runtime.driver.Tiling;

/**
 * A device that logs its callbacks, fails one on request and runs {@link FakeCompiler}'s kernels. It runs a launch only
 * when it is asked about it, so a wait that the runtime leaves out shows as a wrong value.
 */
final class FakeDriver implements Driver {
    static final DeviceInfo INFO = new DeviceInfo("Fake", "Cruller", 0, 4, 1000, 1L << 30, 1L << 28, 4096, 1);
    static final long LAUNCH_NANOS = 1000;

    private final List<String> calls = new ArrayList<>();
    private final List<String> misuses = new ArrayList<>();
    private final Set<Object> open = new HashSet<>();
    private final Queue<Launch> flushed = new ArrayDeque<>();
    private Launch lastLaunch;
    private String failingName = "";
    private int failingNumber = -1;
    private Throwable failure;
    private boolean paused;
    private long clock = 1;
    private long nextAddress = 0x10000;

    /** Makes the next callback of this name throw. */
    synchronized void failNext(String name, DriverException.Reason reason) {
        failingName = name;
        failure = new DriverException(reason, "injected into " + name);
    }

    /** Makes one callback throw, counting from 0 in {@link #takeCalls}. */
    synchronized void failCall(int number, Throwable thrown) {
        failingNumber = number;
        failure = thrown;
    }

    /** A paused device finishes no launch. */
    synchronized void pause(boolean pause) {
        paused = pause;
        notifyAll();
    }

    synchronized List<String> takeCalls() {
        List<String> taken = List.copyOf(calls);
        calls.clear();
        return taken;
    }

    /** The breaches of the callback table's contract. */
    synchronized List<String> misuses() {
        return List.copyOf(misuses);
    }

    /** How many buffers and gpgpu objects have not been closed. */
    synchronized int openObjects() {
        return open.size();
    }

    synchronized Launch lastLaunch() {
        return lastLaunch;
    }

    @Override
    public DeviceInfo info() {
        return INFO;
    }

    @Override
    public DriverBuffer alloc(String name, long size) {
        call("alloc", null);
        return new Storage(Arena.ofAuto().allocate(size));
    }

    @Override
    public DriverBuffer allocUserptr(String name, MemorySegment memory) {
        call("allocUserptr", null);
        return new Storage(memory);
    }

    @Override
    public synchronized Gpgpu newGpgpu() {
        call("newGpgpu", null);
        lastLaunch = new Launch();
        open.add(lastLaunch);
        return lastLaunch;
    }

    @Override
    public synchronized long timestamp() {
        call("timestamp", null);
        return clock++;
    }

    @Override
    public synchronized void close() {
        calls.add("closeDriver");
        open.clear();
    }

    private synchronized void call(String name, Object target) {
        require(target == null || open.contains(target), name + " on a closed object");
        calls.add(name);
        if (name.equals(failingName) || calls.size() - 1 == failingNumber) {
            failingName = "";
            failingNumber = -1;
            if (failure instanceof Error error) {
                throw error;
            }
            throw (RuntimeException) failure;
        }
    }

    private synchronized void closeObject(String name, Object target) {
        require(open.remove(target), name + " twice");
        call(name, null);
    }

    private synchronized void require(boolean kept, String breach) {
        if (!kept) {
            misuses.add(breach);
        }
    }

    private synchronized boolean runThrough(Launch launch, boolean wait) {
        while (wait && paused && launch.times == null) {
            try {
                wait();
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
        }
        while (!paused && flushed.contains(launch)) {
            flushed.remove().execute();
        }
        return launch.times != null;
    }

    final class Storage implements DriverBuffer {
        private final MemorySegment bytes;
        private final long address;

        Storage(MemorySegment bytes) {
            this.bytes = bytes;
            synchronized (FakeDriver.this) {
                address = nextAddress;
                nextAddress += bytes.byteSize();
                open.add(this);
            }
        }

        @Override
        public long size() {
            return bytes.byteSize();
        }

        @Override
        public long gpuAddress() {
            return address;
        }

        @Override
        public void setSoftpinOffset(long gpuAddress) {
            call("setSoftpinOffset", this);
        }

        @Override
        public void setUseFullRange(boolean enabled) {
            call("setUseFullRange", this);
        }

        @Override
        public void disableReuse() {
            call("disableReuse", this);
        }

        @Override
        public void setTiling(Tiling tiling, int rowPitch) {
            call("setTiling", this);
        }

        @Override
        public MemorySegment map() {
            call("map", this);
            return bytes;
        }

        @Override
        public void read(long offset, MemorySegment destination) {
            call("read", this);
            destination.copyFrom(bytes.asSlice(offset, destination.byteSize()));
        }

        @Override
        public void write(long offset, MemorySegment source) {
            call("write", this);
            bytes.asSlice(offset).copyFrom(source);
        }

        @Override
        public void waitRendering() {
            call("waitRendering", this);
        }

        @Override
        public void close() {
            closeObject("closeBuffer", this);
        }
    }

    final class Launch implements Gpgpu {
        final Map<Integer, MemorySegment> surfaces = new HashMap<>();
        MemorySegment payload;
        ImageSurface image;
        int localBytes;
        boolean timed;
        Size3 localSize;
        Size3 groupCount;
        private DeviceKernel kernel;
        private ExecutionTimes times;

        @Override
        public void setKernel(DeviceKernel kernel) {
            call("setKernel", this);
            this.kernel = kernel;
        }

        @Override
        public DeviceKernel getKernel() {
            call("getKernel", this);
            return kernel;
        }

        @Override
        public void bindBuffer(int bti, DriverBuffer buffer, long offset, long size) {
            call("bindBuffer", buffer);
            surfaces.put(bti, ((Storage) buffer).bytes.asSlice(offset, size));
        }

        @Override
        public void bindImage(int bti, DriverBuffer buffer, long offset, ImageSurface image) {
            call("bindImage", buffer);
            this.image = image;
        }

        @Override
        public void makeResident(DriverBuffer buffer) {
            call("makeResident", buffer);
        }

        @Override
        public void setUpState(MemorySegment payload, int localBytes, boolean timed) {
            call("setUpState", this);
            this.payload = MemorySegment.ofArray(payload.toArray(JAVA_BYTE));
            this.localBytes = localBytes;
            this.timed = timed;
        }

        @Override
        public void walker(Size3 localSize, Size3 firstGroup, Size3 groupCount) {
            call("walker", this);
            this.localSize = localSize;
            this.groupCount = groupCount;
        }

        @Override
        public void flush() {
            synchronized (FakeDriver.this) {
                call("flush", this);
                require(open.contains(kernel.code()), "flush of a kernel whose code is closed");
                flushed.add(this);
            }
        }

        @Override
        public boolean isFinished() {
            call("isFinished", this);
            return runThrough(this, false);
        }

        @Override
        public void sync() {
            require(runThrough(this, true), "sync before flush");
            call("sync", this);
        }

        @Override
        public ExecutionTimes times() {
            call("times", this);
            require(timed && times != null, "times of a launch that has none");
            return times;
        }

        @Override
        public void close() {
            closeObject("closeGpgpu", this);
        }

        private void execute() {
            times = new ExecutionTimes(clock, clock + LAUNCH_NANOS);
            clock += LAUNCH_NANOS;
            MemorySegment surface = surfaces.get(0);
            if (kernel.info().name().equals("step") && surface != null) {
                int digit = payload.get(
                        JAVA_INT_UNALIGNED, kernel.info().parameters().get(1).offset());
                surface.set(JAVA_INT_UNALIGNED, 0, 10 * surface.get(JAVA_INT_UNALIGNED, 0) + digit);
            } else if (kernel.info().name().equals("greet")) {
                // One record, of four words, whose only argument is the kernel's first string.
                MemorySegment.copy(
                        MemorySegment.ofArray(
                                new long[] {(long) PrintfBuffer.BYTES << 32 | 40, 4, 2 << 8, 0, 1L << 32}),
                        0,
                        surface,
                        0,
                        40);
            }
        }
    }
}

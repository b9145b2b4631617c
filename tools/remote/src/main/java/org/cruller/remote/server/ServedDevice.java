package org.cruller.remote.server;

import static java.util.Objects.requireNonNull;

import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.binary.KernelImage;
import org.cruller.backend.exec.Finding;
import org.cruller.backend.ir.IrException;
import org.cruller.emulator.DeviceListener;
import org.cruller.emulator.EmulatorProvider;
import org.cruller.emulator.TestBench;
import org.cruller.emulator.fault.TimeLimit;
import org.cruller.remote.protocol.Binding;
import org.cruller.remote.protocol.Frames;
import org.cruller.remote.protocol.Reply;
import org.cruller.remote.protocol.Request;
import org.cruller.runtime.driver.DeviceKernel;
import org.cruller.runtime.driver.Driver;
import org.cruller.runtime.driver.DriverBuffer;
import org.cruller.runtime.driver.DriverException;
import org.cruller.runtime.driver.DriverException.Reason;
import org.cruller.runtime.driver.ExecutionTimes;
import org.cruller.runtime.driver.Gpgpu;
import org.cruller.runtime.driver.Patterns;
import org.jspecify.annotations.Nullable;

/**
 * One client's own node and driver, so that its addresses mean nothing to any other's. Every value in a request goes
 * through the checks of that driver and node, and none is ever a host address.
 */
final class ServedDevice implements DeviceListener, AutoCloseable {
    /** Code looks at its stop flag only under a time limit, so a device always has one. */
    private static final String NO_TIMEOUT = "999999999";

    private static final int MAX_NAME_CHARS = 64;

    private record Code(KernelImage.Header header, KernelInfo info, DriverBuffer code) implements DeviceKernel {}

    private final Settings settings;
    private final long timeoutNanos;
    private final Outbox outbox;
    private final TimeLimit quota;
    private final Map<Integer, DriverBuffer> buffers = new HashMap<>();
    private final Map<Integer, Code> kernels = new HashMap<>();
    private @Nullable Driver driver;
    private long maxPrivateBytes;
    private volatile String lastReset = "";

    ServedDevice(Settings settings, long timeoutNanos, Outbox outbox) {
        this.settings = settings;
        this.timeoutNanos = timeoutNanos;
        this.outbox = outbox;
        quota = TimeLimit.ofAllLaunches(settings.time());
    }

    Reply open() {
        Map<String, String> environment = new HashMap<>(settings.environment());
        environment.compute("CRULLER_TIMEOUT", (_, own) -> own == null || own.isBlank() ? NO_TIMEOUT : own);
        // Checks need a runtime beside them, to report to.
        environment.remove("CRULLER_CHECK");
        TestBench bench = TestBench.fromEnvironment(environment);
        bench.supervise(quota);
        if (timeoutNanos > 0) {
            bench.supervise(TimeLimit.ofEachLaunch(Duration.ofNanos(timeoutNanos)));
        }
        bench.limitMemory(settings.memoryBytes());
        driver = EmulatorProvider.open(bench, this);
        maxPrivateBytes = settings.memoryBytes() / (driver.info().computeUnits() + 1);
        return new Reply.Opened(driver.info());
    }

    Reply answer(Request request) {
        return switch (request) {
            case Request.Alloc r -> alloc(r);
            case Request.Softpin r -> {
                buffer(r.buffer()).setSoftpinOffset(r.gpuAddress());
                yield addressOf(r.buffer());
            }
            case Request.FullRange r -> {
                buffer(r.buffer()).setUseFullRange(r.isEnabled());
                yield addressOf(r.buffer());
            }
            case Request.SetTiling r -> {
                buffer(r.buffer()).setTiling(r.tiling(), r.rowPitch());
                yield addressOf(r.buffer());
            }
            case Request.Read r -> new Reply.Data(Frames.trimmed(chunk(r.buffer(), r.offset(), r.length())));
            case Request.Timestamp _ -> new Reply.Value(requireNonNull(driver).timestamp());
            case Request.Launch r -> launch(r);
            case Request.Open _, Request.Silent _ -> throw new IllegalArgumentException("the device is already open");
        };
    }

    void carryOut(Request.Silent request) {
        switch (request) {
            case Request.Free r -> {
                buffer(r.buffer()).close();
                buffers.remove(r.buffer());
                kernels.remove(r.buffer());
            }
            case Request.Write r -> Frames.untrim(r.bytes(), chunk(r.buffer(), r.offset(), r.length()));
            case Request.Copy r ->
                range(r.target(), r.targetOffset(), r.size()).copyFrom(range(r.buffer(), r.offset(), r.size()));
            case Request.Fill r -> Patterns.fill(range(r.buffer(), r.offset(), r.size()), r.pattern());
        }
    }

    /** Ends the launch in progress, from any thread. */
    void stop() {
        quota.revoke("the client has gone");
    }

    @Override
    public void found(Finding finding) {
        outbox.send(new Reply.Found(finding));
    }

    @Override
    public void batchFailed(String reason) {
        lastReset = ": " + reason;
    }

    @Override
    public void close() {
        if (driver != null) {
            driver.close();
        }
    }

    private Reply alloc(Request.Alloc request) {
        if (buffers.containsKey(request.buffer())) {
            throw new IllegalArgumentException("buffer " + request.buffer() + " already exists");
        }
        // The memory quota does not count names.
        String name = request.name().substring(0, Math.min(request.name().length(), MAX_NAME_CHARS));
        buffers.put(request.buffer(), requireNonNull(driver).alloc(name, request.size()));
        return addressOf(request.buffer());
    }

    private Reply launch(Request.Launch request) {
        Code kernel = kernel(request.code());
        if ((double) kernel.info.privateBytes() * request.localSize().volume() > maxPrivateBytes) {
            throw new DriverException(
                    Reason.OUT_OF_MEMORY,
                    "the private memory of kernel " + kernel.info.name() + " is over the memory quota");
        }
        lastReset = "";
        try (Gpgpu launch = requireNonNull(driver).newGpgpu()) {
            launch.setKernel(kernel);
            for (Binding binding : request.bindings()) {
                DriverBuffer buffer = buffer(binding.buffer());
                switch (binding) {
                    case Binding.Bytes b -> launch.bindBuffer(b.bti(), buffer, b.offset(), b.size());
                    case Binding.Image b -> launch.bindImage(b.bti(), buffer, b.offset(), b.surface());
                    case Binding.Resident _ -> launch.makeResident(buffer);
                }
            }
            launch.setUpState(request.payload(), request.localBytes(), request.isTimed());
            launch.walker(request.localSize(), request.firstGroup(), request.groupCount());
            launch.flush();
            launch.sync();
            return new Reply.Finished(request.isTimed() ? launch.times() : new ExecutionTimes(0, 0));
        } catch (DriverException e) {
            throw new DriverException(e.reason(), e.getMessage() + lastReset);
        }
    }

    /** What the driver needs to know of a kernel comes from its verified image, not from the client's word. */
    private Code kernel(int number) {
        MemorySegment image = buffer(number).map();
        try {
            Code known = kernels.get(number);
            KernelImage.Header header = KernelImage.header(image);
            if (known == null || !known.header.equals(header)) {
                known = new Code(header, KernelImage.read(image).kernel(), buffer(number));
                kernels.put(number, known);
            }
            return known;
        } catch (IrException e) {
            throw new DriverException(Reason.EXECUTION_FAILED, "the server refuses the kernel: " + e.getMessage());
        }
    }

    private MemorySegment chunk(int number, long offset, int length) {
        if (length > Frames.CHUNK_BYTES) {
            throw new IllegalArgumentException(length + " bytes are more than a frame carries");
        }
        return range(number, offset, length);
    }

    private MemorySegment range(int number, long offset, long length) {
        MemorySegment bytes = buffer(number).map();
        if (offset < 0 || length < 0 || offset > bytes.byteSize() - length) {
            throw new IllegalArgumentException(length + " bytes at offset " + offset + " are outside buffer " + number);
        }
        return bytes.asSlice(offset, length);
    }

    private Reply addressOf(int number) {
        return new Reply.Value(buffer(number).gpuAddress());
    }

    private DriverBuffer buffer(int number) {
        DriverBuffer buffer = buffers.get(number);
        if (buffer == null) {
            throw new IllegalArgumentException("there is no buffer " + number);
        }
        return buffer;
    }
}

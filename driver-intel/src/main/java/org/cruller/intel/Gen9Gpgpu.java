package org.cruller.intel;

import static org.cruller.runtime.driver.DriverException.Reason.INVALID_ARGUMENT;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.abi.Size3;
import org.cruller.backend.exec.Finding;
import org.cruller.intel.gen9.Fields;
import org.cruller.intel.gen9.InterfaceDescriptor;
import org.cruller.intel.gen9.SurfaceState;
import org.cruller.runtime.driver.DeviceKernel;
import org.cruller.runtime.driver.DriverBuffer;
import org.cruller.runtime.driver.DriverException;
import org.cruller.runtime.driver.ExecutionTimes;
import org.cruller.runtime.driver.Gpgpu;
import org.cruller.runtime.driver.ImageSurface;
import org.jspecify.annotations.Nullable;

/** One launch: checks the callbacks' order and arguments, and follows the batch to its end. */
final class Gen9Gpgpu implements Gpgpu {
    private enum Stage {
        BINDING,
        SET_UP,
        WRITTEN,
        FLUSHED
    }

    /** A device that answers none of this many questions in a row is taken to be gone. */
    private static final int MAX_REFUSALS = 32;

    private static final long RETRY_NANOS = 200_000;

    private final Launches launches;

    /** Another launch's once {@link #hasEnded} is set. */
    private final LaunchState state;

    private Stage stage = Stage.BINDING;
    private @Nullable DeviceKernel kernel;
    private boolean isTimed;
    private long earliestTicks;
    private @Nullable ExecutionTimes times;
    private @Nullable DriverException failure;
    private List<Finding> findings = List.of();
    private volatile boolean hasEnded;

    Gen9Gpgpu(Launches launches, LaunchState state) {
        this.launches = launches;
        this.state = state;
    }

    @Override
    public void setKernel(DeviceKernel kernel) {
        expect(Stage.BINDING, "setKernel");
        IntelBuffer code = ours(kernel.code());
        if (code.gpuAddress() % InterfaceDescriptor.KERNEL_ALIGNMENT != 0) {
            throw invalid("the code of kernel " + kernel.info().name() + " is not aligned");
        }
        // A device reports each faulty place once for the object that holds it, so another build needs another object.
        code.disableReuse();
        state.makeResident(code);
        this.kernel = kernel;
    }

    @Override
    public DeviceKernel getKernel() {
        if (kernel == null) {
            throw invalid("the launch has no kernel");
        }
        return kernel;
    }

    @Override
    public void bindBuffer(int bti, DriverBuffer buffer, long offset, long size) {
        state.bindBuffer(bti, addressToBind(bti, ours(buffer), offset, size), size);
    }

    @Override
    public void bindImage(int bti, DriverBuffer buffer, long offset, ImageSurface image) {
        long size;
        try {
            size = SurfaceState.imageBytes(image);
        } catch (IllegalArgumentException e) {
            throw invalid(String.valueOf(e.getMessage()));
        }
        state.bindImage(bti, addressToBind(bti, ours(buffer), offset, size), image);
    }

    @Override
    public void makeResident(DriverBuffer buffer) {
        if (hasEnded || stage == Stage.FLUSHED) {
            throw outOfOrder("makeResident");
        }
        state.makeResident(ours(buffer));
    }

    @Override
    public void setUpState(MemorySegment payload, int localBytes, boolean timed) {
        expect(Stage.BINDING, "setUpState");
        KernelInfo info = getKernel().info();
        if (payload.byteSize() < info.payloadBytes() || info.payloadBytes() > LaunchState.MAX_PAYLOAD_BYTES) {
            throw invalid("kernel " + info.name() + " takes a payload of " + info.payloadBytes() + " bytes and got "
                    + payload.byteSize() + "; the limit is " + LaunchState.MAX_PAYLOAD_BYTES);
        }
        if (localBytes < 0 || localBytes > KernelInfo.MAX_LOCAL_BYTES) {
            throw invalid(localBytes + " bytes of local memory are outside 0 to " + KernelInfo.MAX_LOCAL_BYTES);
        }
        state.setUp(payload, info.payloadBytes(), localBytes, info.surfaceCount());
        isTimed = timed;
        stage = Stage.SET_UP;
    }

    @Override
    public void walker(Size3 localSize, Size3 firstGroup, Size3 groupCount) {
        expect(Stage.SET_UP, "walker");
        for (int d = 0; d < 3; d++) {
            if (localSize.get(d) < 1
                    || localSize.get(d) > KernelInfo.MAX_GROUP_SIZE
                    || localSize.volume() > KernelInfo.MAX_GROUP_SIZE) {
                throw invalid("a work-group of " + localSize + " is outside 1 to " + KernelInfo.MAX_GROUP_SIZE);
            }
            long first = firstGroup.get(d);
            long count = groupCount.get(d);
            if (first < 0 || count < 0 || count > Fields.Walker.MAX_GROUP_END - first) {
                throw invalid(count + " work-groups from " + first + " are more than 32 bits can number");
            }
        }
        LoadedZebins zebins = launches.zebins;
        if (zebins == null) {
            state.writeBatch(getKernel().code(), (int) localSize.volume(), firstGroup, groupCount, isTimed);
        } else {
            EuState own = new EuState(
                    launches.buffers, state, zebins.of(getKernel()), getKernel().info(), localSize);
            state.writeBatch(getKernel().code(), own, firstGroup, groupCount, isTimed);
        }
        stage = Stage.WRITTEN;
    }

    @Override
    public void flush() {
        expect(Stage.WRITTEN, "flush");
        if (isTimed) {
            earliestTicks = launches.clock.earliestTicks();
        }
        state.submit();
        stage = Stage.FLUSHED;
        launches.flushed(this);
    }

    @Override
    public boolean isFinished() {
        if (!hasEnded && stage == Stage.FLUSHED) {
            synchronized (launches) {
                endIfFinished();
            }
        }
        return hasEnded;
    }

    @Override
    public void sync() {
        if (stage != Stage.FLUSHED) {
            throw outOfOrder("sync");
        }
        awaitEnd();
        if (failure != null) {
            throw new DriverException(failure.reason(), String.valueOf(failure.getMessage()));
        }
    }

    @Override
    public ExecutionTimes times() {
        if (!isFinished() || times == null) {
            throw invalid("only a timed launch that ran to its end has times");
        }
        return times;
    }

    @Override
    public List<Finding> findings() {
        return isFinished() ? findings : List.of();
    }

    @Override
    public void close() {
        if (stage == Stage.FLUSHED) {
            awaitEnd();
            return;
        }
        synchronized (launches) {
            if (!hasEnded) {
                giveBackState();
            }
        }
    }

    /** Waits for the flushed batch, however it ends. */
    void awaitEnd() {
        if (hasEnded) {
            return;
        }
        try {
            state.waitUntilIdle();
        } catch (DriverException e) {
            failOnceIdle(e);
        }
        synchronized (launches) {
            if (!hasEnded) {
                end();
            }
        }
    }

    /** The program may free its memory as soon as it hears of the failure, so the batch must be over by then. */
    private void failOnceIdle(DriverException cause) {
        boolean isIdle = false;
        for (int refusals = 0; !isIdle && !hasEnded && refusals < MAX_REFUSALS; ) {
            try {
                isIdle = state.isTagged() || waitsAgain() || !state.isBusy();
                refusals = 0;
            } catch (DriverException e) {
                refusals++;
            }
            LockSupport.parkNanos(isIdle ? 0 : RETRY_NANOS);
        }
        synchronized (launches) {
            if (hasEnded) {
                return;
            }
            failure = cause;
            if (isIdle) {
                giveBackState();
            } else {
                launches.abandoned(this);
                hasEnded = true;
            }
        }
    }

    private boolean waitsAgain() {
        try {
            state.waitUntilIdle();
            return true;
        } catch (DriverException e) {
            return false;
        }
    }

    /** The caller holds the lock of {@link #launches}. */
    void endIfFinished() {
        // A batch that failed never writes its tag, so only the kernel can say that it is over.
        if (!hasEnded && (state.isTagged() || !state.isBusy())) {
            end();
        }
    }

    private void end() {
        findings = launches.takeFindings(state);
        if (!state.isTagged()) {
            failure = launches.failureOf(getKernel().info().name());
        } else if (isTimed) {
            times = state.times(launches.clock, earliestTicks);
        }
        giveBackState();
    }

    private void giveBackState() {
        launches.ended(this, state);
        hasEnded = true;
    }

    private long addressToBind(int bti, IntelBuffer buffer, long offset, long size) {
        expect(Stage.BINDING, "a bind");
        if (bti < 0 || bti >= KernelInfo.MAX_SURFACES) {
            throw invalid("binding table index " + bti + " is outside 0 to " + (KernelInfo.MAX_SURFACES - 1));
        }
        buffer.checkRange(offset, size);
        state.makeResident(buffer);
        return buffer.gpuAddress() + offset;
    }

    private IntelBuffer ours(DriverBuffer buffer) {
        return IntelBuffer.from(launches.buffers, buffer);
    }

    private void expect(Stage expected, String callback) {
        if (hasEnded || stage != expected) {
            throw outOfOrder(callback);
        }
    }

    private DriverException outOfOrder(String callback) {
        return invalid(callback + " is out of order: the launch is " + (hasEnded ? "over" : "at stage " + stage));
    }

    private static DriverException invalid(String message) {
        return new DriverException(INVALID_ARGUMENT, message);
    }
}

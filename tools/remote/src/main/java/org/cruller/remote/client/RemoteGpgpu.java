package org.cruller.remote.client;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.cruller.remote.client.RemoteDriver.invalid;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.cruller.backend.abi.Size3;
import org.cruller.backend.exec.Finding;
import org.cruller.remote.protocol.Binding;
import org.cruller.remote.protocol.Reply;
import org.cruller.remote.protocol.Request;
import org.cruller.runtime.driver.DeviceKernel;
import org.cruller.runtime.driver.DriverBuffer;
import org.cruller.runtime.driver.ExecutionTimes;
import org.cruller.runtime.driver.Gpgpu;
import org.cruller.runtime.driver.ImageSurface;
import org.jspecify.annotations.Nullable;

/** Gathers a launch's callbacks into one request. The server's driver checks them, so a mistake shows at the sync. */
final class RemoteGpgpu implements Gpgpu {
    private final RemoteDriver driver;
    private final List<RemoteBuffer> held = new ArrayList<>();
    private final List<Binding> bindings = new ArrayList<>();
    private @Nullable DeviceKernel kernel;
    private int code;
    private @Nullable MemorySegment payload;
    private int localBytes;
    private boolean isTimed;
    private Request.@Nullable Launch request;
    private volatile @Nullable Pending outcome;

    RemoteGpgpu(RemoteDriver driver) {
        this.driver = driver;
    }

    @Override
    public void setKernel(DeviceKernel kernel) {
        code = hold(kernel.code());
        this.kernel = kernel;
    }

    @Override
    public DeviceKernel getKernel() {
        return inOrder(kernel, "getKernel");
    }

    @Override
    public void bindBuffer(int bti, DriverBuffer buffer, long offset, long size) {
        bindings.add(new Binding.Bytes(hold(buffer), bti, offset, size));
    }

    @Override
    public void bindImage(int bti, DriverBuffer buffer, long offset, ImageSurface image) {
        bindings.add(new Binding.Image(hold(buffer), bti, offset, image));
    }

    @Override
    public void makeResident(DriverBuffer buffer) {
        bindings.add(new Binding.Resident(hold(buffer)));
    }

    @Override
    public void setUpState(MemorySegment payload, int localBytes, boolean timed) {
        long used = Math.min(
                payload.byteSize(), inOrder(kernel, "setUpState").info().payloadBytes());
        this.payload = MemorySegment.ofArray(payload.asSlice(0, used).toArray(JAVA_BYTE));
        this.localBytes = localBytes;
        isTimed = timed;
    }

    @Override
    public void walker(Size3 localSize, Size3 firstGroup, Size3 groupCount) {
        request = new Request.Launch(
                code, bindings, inOrder(payload, "walker"), localBytes, isTimed, localSize, firstGroup, groupCount);
    }

    @Override
    public void flush() {
        Request.Launch launch = inOrder(request, "flush");
        request = null;
        for (RemoteBuffer buffer : held) {
            buffer.prepare(true);
        }
        Pending answer = driver.connection.ask(launch, new Pending());
        for (RemoteBuffer buffer : held) {
            buffer.usedBy(answer);
        }
        outcome = answer;
    }

    @Override
    public boolean isFinished() {
        Pending answer = outcome;
        if (answer != null && !answer.isAnswered()) {
            driver.connection.receiveWhatHasCome();
        }
        return answer != null && answer.isAnswered();
    }

    @Override
    public void sync() {
        driver.connection.await(inOrder(outcome, "sync")).get(Reply.Finished.class);
    }

    @Override
    public ExecutionTimes times() {
        if (!isTimed || !isFinished()) {
            throw invalid("only a timed launch that ran to its end has times");
        }
        return inOrder(outcome, "times").get(Reply.Finished.class).times();
    }

    @Override
    public List<Finding> findings() {
        return isFinished() ? inOrder(outcome, "findings").findings : List.of();
    }

    @Override
    public synchronized void close() {
        Pending answer = outcome;
        if (answer != null) {
            driver.connection.await(answer);
        }
        request = null;
        held.forEach(RemoteBuffer::release);
        held.clear();
    }

    private int hold(DriverBuffer buffer) {
        RemoteBuffer remote = driver.ours(buffer);
        if (outcome != null) {
            throw invalid("a bind is out of order: the launch has been flushed");
        }
        remote.retain();
        held.add(remote);
        return remote.number;
    }

    private static <T> T inOrder(@Nullable T earlierStep, String callback) {
        if (earlierStep == null) {
            throw invalid(callback + " is out of order");
        }
        return earlierStep;
    }
}

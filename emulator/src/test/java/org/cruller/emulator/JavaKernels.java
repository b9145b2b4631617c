package org.cruller.emulator;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.abi.KernelParameter;
import org.cruller.backend.abi.Payload;
import org.cruller.backend.abi.Size3;
import org.cruller.backend.exec.Dispatch;
import org.cruller.backend.exec.KernelException;
import org.cruller.backend.exec.KernelLoader;
import org.cruller.backend.exec.LoadedKernel;
import org.cruller.backend.exec.NativeKernel;
import org.cruller.runtime.driver.DeviceKernel;
import org.cruller.runtime.driver.Driver;
import org.cruller.runtime.driver.DriverBuffer;
import org.cruller.runtime.driver.Gpgpu;

/** Kernels written in Java, each with two buffers and an int. A kernel's image is its number. */
final class JavaKernels implements KernelLoader {
    static final int VALUE_OFFSET = Payload.ARGUMENTS_OFFSET + 16;
    static final KernelInfo INFO =
            KernelInfo.ofSignature("java", List.of(buffer(0), buffer(1)), VALUE_OFFSET + 4, null, "", true);

    record Uploaded(KernelInfo info, DriverBuffer code) implements DeviceKernel {}

    private record Loaded(KernelInfo info, NativeKernel code) implements LoadedKernel {
        @Override
        public boolean needsResidentList() {
            return true;
        }

        @Override
        public NativeKernel specialise(Dispatch dispatch) {
            return code;
        }
    }

    private final List<Loaded> kernels = new CopyOnWriteArrayList<>();

    synchronized Uploaded upload(Driver driver, NativeKernel kernel) {
        kernels.add(new Loaded(INFO, kernel));
        DriverBuffer code = driver.alloc("code", 4);
        code.map().set(JAVA_INT, 0, kernels.size());
        return new Uploaded(INFO, code);
    }

    @Override
    public LoadedKernel load(MemorySegment heap) {
        int number = heap.get(JAVA_INT_UNALIGNED, 0);
        if (number < 1 || number > kernels.size()) {
            throw new KernelException("these bytes are no kernel image");
        }
        return kernels.get(number - 1);
    }

    /** The payload of a launch with groups of 40 work-items. */
    static MemorySegment payload(int value) {
        MemorySegment payload = MemorySegment.ofArray(new byte[INFO.payloadBytes()]);
        Size3 local = new Size3(40, 1, 1);
        Payload.setRange(payload, 1, Size3.ZERO, local, local, local);
        payload.set(JAVA_INT_UNALIGNED, VALUE_OFFSET, value);
        return payload;
    }

    static Gpgpu flush(Driver driver, DeviceKernel kernel, long groups, int value, DriverBuffer... buffers) {
        Gpgpu launch = driver.newGpgpu();
        launch.setKernel(kernel);
        for (int bti = 0; bti < buffers.length; bti++) {
            launch.bindBuffer(bti, buffers[bti], 0, buffers[bti].size());
        }
        launch.setUpState(payload(value), 100, true);
        launch.walker(new Size3(40, 1, 1), Size3.ZERO, new Size3(groups, 1, 1));
        launch.flush();
        return launch;
    }

    private static KernelParameter buffer(int bti) {
        return new KernelParameter(
                "p" + bti, "int*", KernelParameter.Kind.GLOBAL, "none", "", Payload.ARGUMENTS_OFFSET + 8 * bti, 8, bti);
    }
}

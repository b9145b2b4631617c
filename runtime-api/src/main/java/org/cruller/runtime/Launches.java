package org.cruller.runtime;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.abi.Size3;
import org.cruller.backend.builtins.PrintfBuffer;
import org.cruller.runtime.driver.DriverBuffer;
import org.cruller.runtime.driver.Gpgpu;
import org.jspecify.annotations.Nullable;

/** The driver's callbacks for one ND-range, from set-up to clean-up. */
final class Launches {
    private Launches() {}

    /** Sets up all but the flush. On success the launch holds what it uses; on failure nothing is left. */
    static EnqueueData.Launch prepare(
            Device device,
            KernelCode code,
            String buildOptions,
            KernelArguments arguments,
            WorkGroups groups,
            boolean timed) {
        KernelInfo info = code.info();
        List<Resource> uses = arguments.uses(code);
        Resource.holdAll(uses);
        Gpgpu gpgpu = null;
        DriverBuffer printfBuffer = null;
        try {
            gpgpu = device.driver().newGpgpu();
            gpgpu.setKernel(code);
            if (info.printfBti() != KernelInfo.NO_BTI) {
                printfBuffer = device.driver().alloc("printf", PrintfBuffer.BYTES);
                PrintfBuffer.reset(printfBuffer.map());
                gpgpu.bindBuffer(info.printfBti(), printfBuffer, 0, PrintfBuffer.BYTES);
            }
            gpgpu.setUpState(arguments.bind(gpgpu), (int) arguments.localBytes(), timed);
            gpgpu.walker(groups.size(), Size3.ZERO, groups.count());
            return new EnqueueData.Launch(info.name(), buildOptions, gpgpu, timed, printfBuffer, uses);
        } catch (Throwable thrown) {
            OpenClException failure = OpenClException.from("Setting up kernel " + info.name(), thrown);
            try {
                close(gpgpu, printfBuffer);
            } catch (Throwable e) {
                failure.addSuppressed(e);
            }
            Resource.dropAll(uses, null);
            throw failure;
        }
    }

    /** Waits for a flushed launch and passes on what it printed, which matters most when it failed. */
    static void sync(EnqueueData.Launch launch, Device device) throws IOException {
        try {
            launch.gpgpu().sync();
        } finally {
            if (launch.printfBuffer() != null) {
                print(launch.gpgpu(), launch.printfBuffer(), device.output());
            }
        }
    }

    static void close(@Nullable Gpgpu gpgpu, @Nullable DriverBuffer printfBuffer) {
        try (printfBuffer) {
            if (gpgpu != null) {
                gpgpu.close();
            }
        }
    }

    private static void print(Gpgpu gpgpu, DriverBuffer buffer, OutputStream output) throws IOException {
        byte[] text = PrintfBuffer.format(gpgpu.getKernel().info(), buffer.map());
        if (text.length > 0) {
            output.write(text);
            output.flush();
        }
    }
}

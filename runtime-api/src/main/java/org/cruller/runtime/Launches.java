package org.cruller.runtime;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.builtins.Gen9PrintfBuffer;
import org.cruller.backend.builtins.PrintfBuffer;
import org.cruller.runtime.driver.DeviceKernel;
import org.cruller.runtime.driver.DriverBuffer;
import org.cruller.runtime.driver.Gpgpu;
import org.jspecify.annotations.Nullable;

/** The driver's callbacks for one ND-range, from set-up to clean-up. */
final class Launches {
    private Launches() {}

    /** Sets up all but the flush of each piece. On success they hold what they use; on failure nothing is left. */
    static List<EnqueueData.Launch> prepare(
            Device device,
            KernelCode code,
            String buildOptions,
            KernelArguments arguments,
            WorkGroups groups,
            boolean timed) {
        List<WorkGroups.Piece> pieces = groups.pieces();
        List<EnqueueData.Launch> launches = new ArrayList<>(pieces.size());
        try {
            for (int i = 0; i < pieces.size(); i++) {
                arguments.setRange(groups, pieces.get(i));
                launches.add(preparePiece(device, code, buildOptions, arguments, pieces.get(i), timed));
            }
            return launches;
        } catch (OpenClException failure) {
            for (EnqueueData.Launch launch : launches) {
                abandon(launch.gpgpu(), launch.printfBuffer(), launch.profile(), launch.uses(), failure);
            }
            throw failure;
        }
    }

    private static void abandon(
            @Nullable Gpgpu gpgpu,
            @Nullable DriverBuffer printfBuffer,
            @Nullable LaunchProfile profile,
            List<Resource> uses,
            OpenClException failure) {
        try {
            close(gpgpu, printfBuffer, profile);
        } catch (Throwable e) {
            failure.addSuppressed(e);
        }
        Resource.dropAll(uses, null);
    }

    private static EnqueueData.Launch preparePiece(
            Device device,
            KernelCode code,
            String buildOptions,
            KernelArguments arguments,
            WorkGroups.Piece piece,
            boolean timed) {
        KernelInfo info = code.info();
        List<Resource> uses = arguments.uses(code);
        Resource.holdAll(uses);
        Gpgpu gpgpu = null;
        DriverBuffer printfBuffer = null;
        LaunchProfile profile = null;
        try {
            gpgpu = device.driver().newGpgpu();
            gpgpu.setKernel(code);
            if (info.printfBti() != KernelInfo.NO_BTI) {
                printfBuffer = device.driver().alloc("printf", PrintfBuffer.BYTES);
                PrintfBuffer.reset(printfBuffer.map());
                gpgpu.bindBuffer(info.printfBti(), printfBuffer, 0, PrintfBuffer.BYTES);
            }
            if (code.profiled() != null) {
                profile = LaunchProfile.allocate(device, code.profiled());
                profile.bind(gpgpu);
            }
            code.bindVariables(gpgpu);
            gpgpu.setUpState(arguments.bind(gpgpu), (int) arguments.localBytes(), timed);
            gpgpu.walker(piece.size(), piece.first(), piece.count());
            return new EnqueueData.Launch(info.name(), buildOptions, gpgpu, timed, printfBuffer, profile, uses);
        } catch (Throwable thrown) {
            OpenClException failure = OpenClException.from("Setting up kernel " + info.name(), thrown);
            abandon(gpgpu, printfBuffer, profile, uses, failure);
            throw failure;
        }
    }

    /** Waits for a flushed launch and passes on what it printed, which matters most when it failed. */
    static void sync(EnqueueData.Launch launch, Device device) throws IOException {
        try {
            launch.gpgpu().sync();
            if (launch.profile() != null) {
                device.listeners().profileStored(launch.profile());
            }
        } finally {
            if (launch.printfBuffer() != null) {
                print(launch, launch.printfBuffer(), device);
            }
        }
    }

    static void close(@Nullable Gpgpu gpgpu, @Nullable DriverBuffer printfBuffer, @Nullable LaunchProfile profile) {
        try (printfBuffer;
                profile) {
            if (gpgpu != null) {
                gpgpu.close();
            }
        }
    }

    private static void print(EnqueueData.Launch launch, DriverBuffer buffer, Device device) throws IOException {
        DeviceKernel kernel = launch.gpgpu().getKernel();
        Reach reach = new Reach(launch.uses());
        byte[] text = device.runsGen9Code()
                ? new Gen9PrintfBuffer(
                                buffer.map(), kernel.code().map(), kernel.code().gpuAddress(), reach::text)
                        .format()
                : PrintfBuffer.format(kernel.info(), buffer.map(), reach::text);
        if (text.length > 0) {
            OutputStream output = device.output();
            output.write(text);
            output.flush();
        }
    }
}

package org.cruller.runtime;

import java.lang.foreign.MemorySegment;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.profiling.ProfiledKernel;
import org.cruller.runtime.driver.DeviceKernel;
import org.cruller.runtime.driver.DriverBuffer;
import org.jspecify.annotations.Nullable;

/** A kernel's image on the device. Launches hold it, so it outlasts a program that is rebuilt or released. */
final class KernelCode extends Resource implements DeviceKernel {
    private final Context context;
    private final KernelInfo info;
    private final DriverBuffer code;
    private @Nullable ProfiledKernel profiled;

    private KernelCode(Context context, KernelInfo info, DriverBuffer code) {
        this.context = context;
        this.info = info;
        this.code = code;
    }

    /** Uploads a program's kernel, with the probes that listeners ask for. */
    static KernelCode upload(Program program, KernelInfo info, byte[] image) {
        ProfiledKernel profiled = program.context().device().listeners().instrument(program, info.name(), image);
        if (profiled == null) {
            return upload(program.context(), info, image);
        }
        KernelCode uploaded = upload(program.context(), profiled.info(), profiled.image());
        uploaded.profiled = profiled;
        return uploaded;
    }

    private static KernelCode upload(Context context, KernelInfo info, byte[] image) {
        context.hold();
        KernelCode uploaded = null;
        try {
            uploaded = new KernelCode(context, info, context.device().driver().alloc("kernel", image.length));
            uploaded.code.write(0, MemorySegment.ofArray(image));
            return uploaded;
        } catch (Throwable e) {
            if (uploaded == null) {
                context.drop();
            } else {
                uploaded.close();
            }
            throw OpenClException.from("Uploading kernel " + info.name(), e);
        }
    }

    @Nullable
    ProfiledKernel profiled() {
        return profiled;
    }

    @Override
    public KernelInfo info() {
        return info;
    }

    @Override
    public DriverBuffer code() {
        return code;
    }

    @Override
    ErrorCode invalidCode() {
        return ErrorCode.INVALID_KERNEL;
    }

    @Override
    Resource owner() {
        return context;
    }

    @Override
    void free() {
        context.device().free(code);
    }
}

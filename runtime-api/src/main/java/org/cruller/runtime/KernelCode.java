package org.cruller.runtime;

import java.lang.foreign.MemorySegment;
import java.util.Objects;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.binary.KernelImage;
import org.cruller.backend.profiling.ProfiledKernel;
import org.cruller.backend.vectorize.Vectorizer;
import org.cruller.runtime.driver.DeviceKernel;
import org.cruller.runtime.driver.DriverBuffer;
import org.cruller.runtime.driver.Gpgpu;
import org.jspecify.annotations.Nullable;

/** A kernel's image on the device. Launches hold it, so it outlasts a program that is rebuilt or released. */
final class KernelCode extends Resource implements DeviceKernel {
    private final Context context;
    private final KernelInfo info;
    private final DriverBuffer code;
    private @Nullable ProfiledKernel profiled;
    private @Nullable ProgramScope scope;
    /** The scope owns a block's code, where any other code holds its scope. */
    private boolean isBlock;

    private boolean followsStoredPointers;

    private KernelCode(Context context, KernelInfo info, DriverBuffer code) {
        this.context = context;
        this.info = info;
        this.code = code;
    }

    /** Uploads a program's kernel or, if there is one, its form with probes. */
    static KernelCode uploadKernel(
            Context context,
            KernelInfo info,
            byte[] image,
            @Nullable ProfiledKernel profiled,
            @Nullable ProgramScope scope) {
        KernelCode uploaded =
                profiled == null ? upload(context, info, image) : upload(context, profiled.info(), profiled.image());
        uploaded.profiled = profiled;
        if (scope != null) {
            scope.hold();
            uploaded.scope = scope;
        }
        return uploaded;
    }

    static KernelCode uploadBlock(Context context, ProgramScope scope, KernelInfo info, byte[] image) {
        KernelCode uploaded = upload(context, info, image);
        uploaded.scope = scope;
        uploaded.isBlock = true;
        uploaded.followsStoredPointers = Vectorizer.hasUntracedAccess(KernelImage.read(MemorySegment.ofArray(image)));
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

    /** Only for a kernel that enqueues, or whose program has variables. */
    ProgramScope scope() {
        return Objects.requireNonNull(scope);
    }

    /** For a block, whether it may reach memory other than through what it captures. */
    boolean followsStoredPointers() {
        return followsStoredPointers;
    }

    /** Whether its launches come from the host and may have descendants. */
    boolean isAncestor() {
        return info.enqueues() && !isBlock;
    }

    @Nullable
    Buffer variables() {
        return scope == null ? null : scope.variables();
    }

    void bindVariables(Gpgpu gpgpu) {
        Buffer variables = variables();
        if (variables != null) {
            gpgpu.bindBuffer(info.variablesBti(), variables.storage(), 0, variables.size());
        }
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
        if (scope != null && !isBlock) {
            scope.drop();
        }
        context.device().free(code);
    }
}

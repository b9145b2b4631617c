package org.cruller.runtime;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cruller.backend.CompiledProgram;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.profiling.ProfiledKernel;
import org.jspecify.annotations.Nullable;

/** A program's executable, and as much of it as kernels have needed on the device. Its {@link Program} locks it. */
final class ProgramCode {
    private final Program program;
    private final CompiledProgram compiled;
    private final Map<String, KernelCode> uploaded = new HashMap<>();
    private @Nullable ProgramScope scope;

    ProgramCode(Program program, CompiledProgram compiled) {
        this.program = program;
        this.compiled = compiled;
    }

    CompiledProgram compiled() {
        return compiled;
    }

    List<String> kernelNames() {
        List<String> names = new ArrayList<>();
        for (KernelInfo info : compiled.kernels()) {
            names.add(info.name());
        }
        return names;
    }

    KernelCode kernel(String name) {
        KernelCode code = uploaded.get(name);
        if (code == null) {
            code = upload(find(name));
            uploaded.put(name, code);
        }
        return code;
    }

    /** Gives up what is on the device. Launches in flight keep what they use. */
    void unload() {
        for (KernelCode code : uploaded.values()) {
            code.close();
        }
        uploaded.clear();
        if (scope != null) {
            scope.close();
            scope = null;
        }
    }

    private KernelCode upload(KernelInfo info) {
        Context context = program.context();
        byte[] image = compiled.kernelImage(info.name());
        ProfiledKernel profiled = context.device().listeners().instrument(program, info.name(), image);
        boolean needsScope = info.enqueues() || info.variablesBti() != KernelInfo.NO_BTI;
        if (needsScope && scope == null) {
            scope = ProgramScope.create(context, compiled);
        }
        return KernelCode.uploadKernel(context, info, image, profiled, needsScope ? scope : null);
    }

    private KernelInfo find(String name) {
        for (KernelInfo info : compiled.kernels()) {
            if (info.name().equals(name)) {
                return info;
            }
        }
        throw new OpenClException(
                ErrorCode.INVALID_KERNEL_NAME, "The program has no kernel named " + name + ", only " + kernelNames());
    }
}

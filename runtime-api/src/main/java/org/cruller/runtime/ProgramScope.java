package org.cruller.runtime;

import java.util.List;
import org.cruller.backend.CompiledProgram;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.abi.ProgramVariables;
import org.jspecify.annotations.Nullable;

/** What the kernels of one build share on the device: its variables, and the blocks that they enqueue. */
final class ProgramScope extends Resource {
    private final Context context;
    private final CompiledProgram program;
    private final @Nullable KernelCode[] blocks;
    private @Nullable Buffer variables;

    private ProgramScope(Context context, CompiledProgram program) {
        context.hold();
        this.context = context;
        this.program = program;
        this.blocks = new KernelCode[program.blocks().size()];
    }

    static ProgramScope create(Context context, CompiledProgram program) {
        ProgramVariables initial = program.variables();
        ProgramScope scope = new ProgramScope(context, program);
        try {
            if (!initial.isEmpty()) {
                Buffer buffer = context.createBuffer(initial.size());
                scope.variables = buffer;
                initial.initialise(buffer.bytes(), buffer.storage().gpuAddress());
            }
            return scope;
        } catch (Throwable e) {
            scope.close();
            throw OpenClException.from("Initialising a program's variables", e);
        }
    }

    @Nullable
    Buffer variables() {
        return variables;
    }

    List<KernelInfo> blocks() {
        return program.blocks();
    }

    /** The code lasts as long as this object. */
    synchronized KernelCode block(int index) {
        KernelCode code = blocks[index];
        if (code == null) {
            KernelInfo info = program.blocks().get(index);
            code = KernelCode.uploadBlock(context, this, info, program.kernelImage(info.name()));
            blocks[index] = code;
        }
        return code;
    }

    @Override
    ErrorCode invalidCode() {
        return ErrorCode.INVALID_PROGRAM;
    }

    @Override
    Resource owner() {
        return context;
    }

    @Override
    synchronized void free() {
        for (KernelCode code : blocks) {
            if (code != null) {
                code.close();
            }
        }
        if (variables != null) {
            variables.close();
        }
    }
}

package org.cruller.backend;

import java.util.List;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.abi.ProgramVariables;

/** A built program. Immutable. */
public interface CompiledProgram {
    /** The compiler's warnings. */
    String log();

    /** The kernels, in source order. */
    List<KernelInfo> kernels();

    /** The kernels made of the blocks that those enqueue. A request names one by its place here. */
    default List<KernelInfo> blocks() {
        return List.of();
    }

    default ProgramVariables variables() {
        return ProgramVariables.NONE;
    }

    /** The bytes that a driver puts in the instruction heap for this kernel: checksummed IR, not host code. */
    byte[] kernelImage(String name);

    /** The whole program, as {@code CL_PROGRAM_BINARIES} gives it. */
    byte[] binary();
}

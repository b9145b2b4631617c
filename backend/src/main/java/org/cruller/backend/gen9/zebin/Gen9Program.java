package org.cruller.backend.gen9.zebin;

import java.util.List;
import org.cruller.backend.BuildException;
import org.cruller.backend.CompiledProgram;
import org.cruller.backend.ProgramCompiler;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.binary.Gen9Binary;
import org.cruller.backend.ir.IrException;

/** A program whose kernels are Gen9 code. Each kernel's image is the whole zebin. */
final class Gen9Program implements CompiledProgram {

    private final CompiledProgram signatures;
    private final byte[] zebin;

    Gen9Program(CompiledProgram signatures, byte[] zebin) {
        this.signatures = signatures;
        this.zebin = zebin;
    }

    static Gen9Program load(byte[] binary, ProgramCompiler own) throws BuildException {
        try {
            Gen9Binary stored = Gen9Binary.read(binary);
            Gen9Program program = new Gen9Program(own.load(stored.signatures()), stored.zebin());
            program.check(BuildException.Kind.BINARY);
            return program;
        } catch (IrException e) {
            throw new BuildException(BuildException.Kind.BINARY, e.logLine());
        }
    }

    /** So that what the driver cannot provide is refused now, and does not fail a launch. */
    void check(BuildException.Kind blamed) throws BuildException {
        try {
            Zebin file = kernels().isEmpty() ? null : new Zebin(zebin);
            for (int i = 0; file != null && i < kernels().size(); i++) {
                for (ZebinKernel.Input input :
                        file.kernel(kernels().get(i).name()).inputs()) {
                    checkProvided(input, kernels().get(i));
                }
            }
        } catch (IllegalArgumentException e) {
            throw new BuildException(blamed, "The Gen9 code cannot be used: " + e.getMessage());
        }
    }

    private static void checkProvided(ZebinKernel.Input input, KernelInfo kernel) {
        // An input that is about no parameter has index 0.
        if (input.argument() >= Math.max(1, kernel.parameters().size())) {
            throw new IllegalArgumentException(kernel.name() + " has no parameter " + input.argument());
        }
        if (input.kind() == ZebinKernel.Kind.PRINTF_BUFFER && kernel.printfBti() == KernelInfo.NO_BTI) {
            throw new IllegalArgumentException(kernel.name() + " calls printf only for Intel's compiler");
        }
    }

    @Override
    public String log() {
        return signatures.log();
    }

    @Override
    public List<KernelInfo> kernels() {
        return signatures.kernels();
    }

    @Override
    public byte[] kernelImage(String name) {
        return zebin.clone();
    }

    @Override
    public byte[] binary() {
        return new Gen9Binary(zebin, signatures.binary()).toBytes();
    }
}

package org.cruller.backend.gen9.zebin;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.cruller.backend.BuildException;
import org.cruller.backend.CompiledProgram;
import org.cruller.backend.ProgramCompiler;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.binary.ProgramObject;
import org.cruller.backend.frontend.ClangCompiler;

/** Builds real Gen9 code with Intel's compiler. Cruller's own goes first, for its messages and the kernels' parameters. */
public final class Gen9Compiler implements ProgramCompiler {
    private static final Pattern LATER_LANGUAGE = Pattern.compile("-cl-std=CL(?!1\\.)");

    private final ProgramCompiler own;
    private final Ocloc ocloc;

    private Gen9Compiler(Map<String, String> environment) {
        own = ClangCompiler.fromEnvironment(environment);
        ocloc = new Ocloc(environment);
    }

    public static ProgramCompiler fromEnvironment(Map<String, String> environment) {
        return new Gen9Compiler(environment);
    }

    @Override
    public CompiledProgram build(String source, String options) throws BuildException {
        if (LATER_LANGUAGE.matcher(options).find()) {
            throw new BuildException(BuildException.Kind.OPTIONS, "Gen9 code is built from OpenCL C 1.2 or earlier");
        }
        CompiledProgram signatures = own.build(source, options);
        byte[] file = ocloc.compile(source, options);
        check(signatures.kernels(), file);
        return new Gen9Program(signatures, file);
    }

    @Override
    public ProgramObject compile(String source, String options, Map<String, String> headers) throws BuildException {
        throw noLinker();
    }

    @Override
    public ProgramObject linkLibrary(List<ProgramObject> objects) throws BuildException {
        throw noLinker();
    }

    @Override
    public CompiledProgram link(List<ProgramObject> objects) throws BuildException {
        throw noLinker();
    }

    @Override
    public CompiledProgram load(byte[] binary) throws BuildException {
        return Gen9Program.load(binary, own);
    }

    /** So that what the driver cannot provide fails the build, and not a launch. */
    private static void check(List<KernelInfo> kernels, byte[] file) throws BuildException {
        try {
            Zebin zebin = kernels.isEmpty() ? null : new Zebin(file);
            for (int i = 0; zebin != null && i < kernels.size(); i++) {
                KernelInfo kernel = kernels.get(i);
                boolean prints = zebin.kernel(kernel.name()).inputs().stream()
                        .anyMatch(input -> input.kind() == ZebinKernel.Kind.PRINTF_BUFFER);
                if (prints && kernel.printfBti() == KernelInfo.NO_BTI) {
                    throw new IllegalArgumentException(kernel.name() + " calls printf only for Intel's compiler");
                }
            }
        } catch (IllegalArgumentException e) {
            throw new BuildException(BuildException.Kind.SOURCE, "The Gen9 code cannot be used: " + e.getMessage());
        }
    }

    private static BuildException noLinker() {
        return new BuildException(
                BuildException.Kind.COMPILER, "Gen9 code cannot be compiled and linked in separate steps");
    }
}

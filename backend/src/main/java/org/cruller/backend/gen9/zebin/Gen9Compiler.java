package org.cruller.backend.gen9.zebin;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.cruller.backend.BuildException;
import org.cruller.backend.CompiledProgram;
import org.cruller.backend.ProgramCompiler;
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
        Gen9Program program = new Gen9Program(signatures, ocloc.compile(source, options));
        program.check(BuildException.Kind.SOURCE);
        return program;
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

    private static BuildException noLinker() {
        return new BuildException(
                BuildException.Kind.COMPILER, "Gen9 code cannot be compiled and linked in separate steps");
    }
}

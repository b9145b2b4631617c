package org.cruller.cli;

import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.cruller.backend.BuildException;
import org.cruller.backend.CompiledProgram;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.frontend.ClangCompiler;
import org.cruller.backend.frontend.Stage;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Shows what the compiler makes of a file. */
@Command(
        name = "compile",
        sortOptions = false,
        description = "Compiles OpenCL C, and lists its kernels or shows one stage of their way to machine code.")
final class CompileCommand implements Callable<Integer> {
    /** In the order that they come. */
    enum Dump {
        LLVM,
        IR,
        LINKED;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    @Option(names = "--dump", paramLabel = "STAGE", description = "One of ${COMPLETION-CANDIDATES}.")
    @Nullable
    Dump dump;

    @Mixin
    SourceFile source = new SourceFile();

    @Override
    public Integer call() throws IOException {
        try {
            System.out.print(compile(ClangCompiler.fromEnvironment(System.getenv())));
            return ExitCode.OK;
        } catch (BuildException e) {
            System.err.print(e.getMessage());
            return ExitCode.SOFTWARE;
        }
    }

    private String compile(ClangCompiler compiler) throws IOException, BuildException {
        return switch (dump) {
            case null -> list(build(compiler));
            case LLVM, IR, LINKED -> compiler.dump(source.text(), source.buildOptions(), Stage.valueOf(dump.name()));
        };
    }

    private CompiledProgram build(ClangCompiler compiler) throws IOException, BuildException {
        CompiledProgram program = compiler.build(source.text(), source.buildOptions());
        System.err.print(program.log());
        return program;
    }

    private static String list(CompiledProgram program) {
        StringBuilder text = new StringBuilder();
        for (KernelInfo kernel : program.kernels()) {
            List<String> parameters = kernel.parameters().stream()
                    .map(parameter -> parameter.typeName() + " " + parameter.name())
                    .toList();
            text.append("%s(%s): %d bytes of local memory, %d of private\n"
                    .formatted(
                            kernel.name(), String.join(", ", parameters), kernel.localBytes(), kernel.privateBytes()));
        }
        return text.toString();
    }
}

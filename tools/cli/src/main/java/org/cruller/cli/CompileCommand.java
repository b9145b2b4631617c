package org.cruller.cli;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.cruller.backend.BuildException;
import org.cruller.backend.CompiledProgram;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.abi.Size3;
import org.cruller.backend.exec.KernelDump;
import org.cruller.backend.frontend.ClangCompiler;
import org.cruller.backend.frontend.Stage;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** Shows what the compiler makes of a file. */
@Command(
        name = "compile",
        sortOptions = false,
        description = "Compiles OpenCL C, and lists its kernels or shows one stage of their way to machine code.")
final class CompileCommand implements Callable<Integer> {
    private static final Size3 USUAL_LOCAL_SIZE = new Size3(256, 1, 1);

    /** In the order that they come. */
    enum Dump {
        LLVM,
        IR,
        LINKED,
        LOWERED,
        VECTOR,
        ASM;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    @Option(names = "--dump", paramLabel = "STAGE", description = "One of ${COMPLETION-CANDIDATES}.")
    @Nullable
    Dump dump;

    @Option(names = "--kernel", paramLabel = "NAME", description = "The one kernel to show, from stage lowered on.")
    @Nullable
    String kernelName;

    @Option(
            names = "--local-size",
            paramLabel = "X[,Y[,Z]]",
            split = ",",
            hideParamSyntax = true,
            description = "The work-group size, from stage lowered on. Default: what the kernel requires, or 256.")
    int[] localSize = {};

    @Mixin
    SourceFile source = new SourceFile();

    @Spec
    CommandSpec spec = CommandSpec.create();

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
            case LLVM, IR, LINKED -> {
                if (kernelName != null || localSize.length > 0) {
                    throw misuse("Stage " + dump + " shows the whole program: leave out --kernel and --local-size");
                }
                yield compiler.dump(source.text(), source.buildOptions(), Stage.valueOf(dump.name()));
            }
            case LOWERED, VECTOR, ASM -> dumpKernels(build(compiler), KernelDump.Stage.valueOf(dump.name()));
        };
    }

    private String dumpKernels(CompiledProgram program, KernelDump.Stage stage) {
        StringBuilder text = new StringBuilder();
        for (KernelInfo kernel : chosenKernels(program)) {
            text.append(KernelDump.dump(program.kernelImage(kernel.name()), localSize(kernel), stage, System.getenv()));
        }
        return text.toString();
    }

    private List<KernelInfo> chosenKernels(CompiledProgram program) {
        if (kernelName == null) {
            return program.kernels();
        }
        List<String> names = program.kernels().stream().map(KernelInfo::name).toList();
        if (!names.contains(kernelName)) {
            throw misuse("The file has no kernel named " + kernelName + ", only " + names);
        }
        return List.of(program.kernels().get(names.indexOf(kernelName)));
    }

    private Size3 localSize(KernelInfo kernel) {
        Size3 required = kernel.requiredLocalSize();
        if (localSize.length == 0) {
            return required == null ? USUAL_LOCAL_SIZE : required;
        }
        double items = Arrays.stream(localSize).asDoubleStream().reduce(1, (a, b) -> a * Math.max(b, 0));
        if (localSize.length > 3 || items < 1 || items > KernelInfo.MAX_GROUP_SIZE) {
            throw misuse("--local-size takes up to 3 sizes, for 1 to " + KernelInfo.MAX_GROUP_SIZE + " work-items");
        }
        Size3 size = new Size3(
                localSize[0], localSize.length > 1 ? localSize[1] : 1, localSize.length > 2 ? localSize[2] : 1);
        if (required != null && !required.equals(size)) {
            throw misuse("%s requires --local-size %d,%d,%d"
                    .formatted(kernel.name(), required.x(), required.y(), required.z()));
        }
        return size;
    }

    private ParameterException misuse(String problem) {
        return new ParameterException(spec.commandLine(), problem);
    }

    private CompiledProgram build(ClangCompiler compiler) throws IOException, BuildException {
        CompiledProgram program = compiler.build(source.text(), source.buildOptions());
        System.err.print(program.log());
        return program;
    }

    private String list(CompiledProgram program) {
        StringBuilder text = new StringBuilder();
        for (KernelInfo kernel : chosenKernels(program)) {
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

package org.cruller.backend.frontend;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.cruller.backend.BuildException;
import org.cruller.backend.abi.Extensions;
import org.cruller.backend.binary.ProgramObject;
import org.cruller.backend.toolchain.Child;
import org.cruller.backend.toolchain.Toolchain;

/** Runs clang, in a child process, on OpenCL C for spir64. */
final class Clang {
    /** What clang wrote, and its warnings. */
    @SuppressWarnings("ArrayRecordComponent") // Handed over once, never compared.
    record Output(byte[] bytes, String log) {
        String text() {
            return new String(bytes, UTF_8);
        }
    }

    // Without a target machine LLVM neither widens counters nor unrolls loops of unknown length.
    private static final List<String> ALWAYS = List.of(
            "-cc1",
            "-triple=spir64",
            "-xcl",
            "-finclude-default-header",
            "-fdeclare-opencl-builtins",
            "-nostdsysteminc",
            "-nobuiltininc",
            "-D__OPENCL_VERSION__=300",
            // With this macro the default header claims every extension that it knows.
            "-U__SPIR__",
            "-cl-kernel-arg-info",
            "-debug-info-kind=line-tables-only",
            "-gno-column-info",
            "-fdebug-compilation-dir=.",
            // Loops stay loops, and a function named like one of C's keeps its own meaning.
            "-fno-builtin",
            "-fno-jump-tables",
            // Kernels commonly read memory as another type.
            "-relaxed-aliasing",

            // Every call is inlined in the end, and LLVM can only optimise across those that it inlines itself.
            "-mllvm",
            "-inline-threshold=1000",
            "-fno-gnu-inline-asm",
            "-Wno-pass-failed",
            "-ferror-limit",
            "20",
            "-discard-value-names",
            "-disable-llvm-verifier",
            "-disable-free");

    private final Toolchain toolchain;
    private final Duration limit;

    Clang(Toolchain toolchain, Duration limit) {
        this.toolchain = toolchain;
        this.limit = limit;
    }

    /** The source as LLVM's textual IR. */
    Output compile(String source, BuildOptions options) throws BuildException {
        // Programs expect a plain `inline` to define its function.
        return run(source, options, List.of("-emit-llvm", "-fgnu89-inline"));
    }

    /** The source as bitcode. An `inline` function, which other objects may have too, is inlined and not defined. */
    Output compileObject(String source, BuildOptions options) throws BuildException {
        return run(source, options, List.of("-emit-llvm-bc", "-Dinline=inline __attribute__((always_inline))"));
    }

    /** The objects as one piece of bitcode. */
    Output linkLibrary(List<ProgramObject> objects) throws BuildException {
        return link(objects, List.of("-emit-llvm-bc", "-disable-llvm-passes"));
    }

    /** The objects as textual IR, optimised again so that calls between them cost nothing. */
    Output link(List<ProgramObject> objects) throws BuildException {
        return link(
                objects,
                objects.size() == 1 && !objects.getFirst().isLibrary()
                        ? List.of("-emit-llvm", "-disable-llvm-passes")
                        : List.of("-emit-llvm", "-O2"));
    }

    private Output link(List<ProgramObject> objects, List<String> action) throws BuildException {
        List<String> arguments = new ArrayList<>(ALWAYS);
        arguments.addAll(action);
        arguments.addAll(List.of("-xir", "-o-"));
        try (InputFiles files = new InputFiles();
                ArgumentFile inputs = ArgumentFile.of(files.objects(objects))) {
            arguments.addAll(inputs.commandLine());
            return output(toolchain.start("clang", arguments).finish(new byte[0], limit));
        } catch (IOException e) {
            throw unavailable(e);
        }
    }

    static BuildException unavailable(IOException cause) {
        return new BuildException(BuildException.Kind.COMPILER, "error: " + cause.getMessage() + "\n");
    }

    /** The source with the text of each included file in its place. */
    String expandIncludes(String source, BuildOptions options) throws BuildException {
        return run(source, options, List.of("-E", "-frewrite-includes")).text();
    }

    private Output run(String source, BuildOptions options, List<String> action) throws BuildException {
        List<String> arguments = new ArrayList<>(ALWAYS);
        arguments.add("-internal-isystem");
        arguments.add(toolchain.folder().toString());
        arguments.add("-cl-std=CL" + options.languageVersion());
        arguments.add(
                "-cl-ext=-all,+" + String.join(",+", Extensions.NAMES) + ",+" + String.join(",+", Extensions.FEATURES));
        if (options.languageVersion().equals("3.0")) {
            // clang leaves some features to its header, which would claim them only along with all that it knows.
            for (String feature : Extensions.FEATURES) {
                arguments.add("-D" + feature + "=1");
            }
        }
        if (mayNameIntel(source) || mayNameIntel(String.join(" ", options.arguments()))) {
            arguments.addAll(List.of("-include", "cruller-sub-groups.h"));
        }
        if (options.languageVersion().compareTo("2.0") >= 0) {
            arguments.addAll(List.of("-include", "cruller-null-handles.h", "-Dcl_khr_image2d_from_buffer=1"));
        }
        arguments.add(options.optimise() && LoopCount.suitsOptimiser(source) ? "-O2" : "-O0");
        arguments.addAll(action);
        try (ArgumentFile user = ArgumentFile.of(options.arguments())) {
            arguments.addAll(user.commandLine());
            return output(toolchain.start("clang", arguments).finish(source.getBytes(UTF_8), limit));
        } catch (IOException e) {
            throw unavailable(e);
        }
    }

    // The declarations take a millisecond or two to read, which most programs need not spend.
    private static boolean mayNameIntel(String text) {
        return text.contains("intel") || SourceText.mayInclude(text);
    }

    private static Output output(Child.Result result) throws BuildException {
        return switch (result.status()) {
            case 0 -> new Output(result.output(), result.errors());
            case 1 -> throw new BuildException(BuildException.Kind.SOURCE, result.errors());
            default ->
                throw new BuildException(
                        BuildException.Kind.COMPILER,
                        "error: clang ended with status " + result.status() + "\n" + withoutTrace(result.errors()));
        };
    }

    /** Keeps the cause of a crash, and the place in the source. */
    private static String withoutTrace(String errors) {
        return errors.replaceAll("(?m)^( *#\\d+ 0x|PLEASE submit|Stack dump|0\\.\\s+Program arguments).*\n", "");
    }
}

package org.cruller.backend.codegen;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.cruller.backend.toolchain.Child;
import org.cruller.backend.toolchain.Toolchain;
import org.jspecify.annotations.Nullable;

/** One run of LLVM, from a module's text to machine code. Start it early: it loads while the text is written. */
public final class NativeCompiler implements AutoCloseable {
    private static final Duration TIME_LIMIT = Duration.ofMinutes(5);
    private static final List<String> LIBRARIES = List.of(
            "-L/usr/lib/x86_64-linux-gnu",
            "-L/lib/x86_64-linux-gnu",
            "-L/usr/lib64",
            "-L/usr/lib",
            "--as-needed",
            "-l:libmvec.so.1",
            "-l:libm.so.6",
            "-l:libgcc_s.so.1");

    private final Toolchain toolchain;
    private final @Nullable Effort effort;
    private final Child child;

    /** Starts a run that gives a shared object. */
    public NativeCompiler(Toolchain toolchain, Effort effort) throws IOException {
        this(toolchain, effort, start(toolchain, effort, "-", LIBRARIES));
    }

    /** Likewise, with other optimisations. */
    public NativeCompiler(Toolchain toolchain, String passes) throws IOException {
        this(toolchain, null, start(toolchain, passes, "-", LIBRARIES));
    }

    private NativeCompiler(Toolchain toolchain, @Nullable Effort effort, Child child) {
        this.toolchain = toolchain;
        this.effort = effort;
        this.child = child;
    }

    private static Child start(Toolchain toolchain, Effort effort, String output, List<String> options)
            throws IOException {
        List<String> all = new ArrayList<>(options);
        all.addAll(effort.options());
        return start(toolchain, effort.passes(), output, all);
    }

    private static Child start(Toolchain toolchain, String passes, String output, List<String> options)
            throws IOException {
        List<String> link = new ArrayList<>(List.of(
                "lld",
                "-flavor",
                "gnu",
                "-shared",
                "/dev/stdin",
                "-o",
                output,
                "--threads=1",
                "-z",
                "now",
                "-z",
                "noexecstack",
                "--lto-newpm-passes=" + passes));
        link.addAll(options);
        return toolchain.startPipeline(List.of(List.of("llvm-as", "-o", "-"), link));
    }

    /** The module's machine code as text. */
    public static String assembly(Toolchain toolchain, String module) throws IOException {
        Path folder = Files.createTempDirectory("cruller-");
        Path listing = folder.resolve("kernel.lto.s");
        try {
            String output = folder.resolve("kernel").toString();
            finish(start(toolchain, Effort.FULL.fittedTo(module), output, List.of("--lto-emit-asm")), module);
            return Files.readString(listing);
        } finally {
            Files.deleteIfExists(listing);
            Files.delete(folder);
        }
    }

    public byte[] compile(String module) throws IOException {
        Effort fitted = effort == null ? null : effort.fittedTo(module);
        // Starting anew costs nothing beside the time that such a large module takes.
        return finish(fitted == null || fitted == effort ? child : start(toolchain, fitted, "-", LIBRARIES), module);
    }

    private static byte[] finish(Child run, String module) throws IOException {
        Child.Result result = run.finish(module.getBytes(UTF_8), TIME_LIMIT);
        if (result.status() != 0) {
            throw new IOException("LLVM ended with status " + result.status() + ": " + result.errors());
        }
        return result.output();
    }

    @Override
    public void close() {
        child.close();
    }
}

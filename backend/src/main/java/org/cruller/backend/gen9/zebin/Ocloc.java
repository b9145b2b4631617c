package org.cruller.backend.gen9.zebin;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.cruller.backend.BuildException;
import org.cruller.backend.cache.CacheKey;
import org.cruller.backend.cache.DiskCache;
import org.cruller.backend.frontend.ClangCompiler;
import org.cruller.backend.toolchain.Toolchain;
import org.jspecify.annotations.Nullable;

/** Runs Intel's offline compiler, or finds its output in the disk cache. */
final class Ocloc {
    private static final int TIME_LIMIT_MINUTES = 10;

    private static final String VARIABLE = "CRULLER_OCLOC";

    private final String program;
    private final DiskCache cache;

    /** What the compiler's output depends on beside its input, or null for one that may change at any time. */
    private final @Nullable String identity;

    Ocloc(Map<String, String> environment) {
        program = environment.getOrDefault(VARIABLE, "ocloc");
        cache = DiskCache.fromEnvironment(environment);
        boolean isDistributions = !environment.containsKey(VARIABLE)
                && environment.keySet().stream().noneMatch(name -> name.startsWith("IGC_"));
        // The compiler is a chain of libraries, and installing any of them rewrites the loader's list.
        identity = isDistributions ? environment.get("PATH") + " " + new File("/etc/ld.so.cache").lastModified() : null;
    }

    /** Gives a zebin for Skylake, which the later Gen9 GPUs run too. */
    byte[] compile(String source, String options) throws BuildException {
        if (identity == null || !ClangCompiler.isSelfContained(source, options)) {
            return compileAfresh(source, options);
        }
        CacheKey key = CacheKey.of("zebin", Toolchain.locate().version(), identity, options, source);
        byte[] zebin = cache.get(key);
        if (zebin == null) {
            zebin = compileAfresh(source, options);
            cache.put(key, zebin);
        }
        return zebin;
    }

    private byte[] compileAfresh(String source, String options) throws BuildException {
        try {
            Path folder = Files.createTempDirectory("cruller-");
            try {
                return compileIn(folder, source, options);
            } finally {
                try (Stream<Path> files = Files.list(folder)) {
                    for (Path file : files.toList()) {
                        Files.delete(file);
                    }
                }
                Files.delete(folder);
            }
        } catch (IOException e) {
            throw new BuildException(BuildException.Kind.COMPILER, "Cannot run ocloc: " + e.getMessage());
        }
    }

    private byte[] compileIn(Path folder, String source, String options) throws IOException, BuildException {
        Path input = Files.writeString(folder.resolve("program.cl"), source.replaceFirst("^\uFEFF", ""));
        Path output = folder.resolve("program");
        Path log = folder.resolve("log");
        List<String> command =
                new ArrayList<>(List.of(program, "-file", input.toString(), "-out_dir", folder.toString()));
        command.addAll(List.of("-output", "program", "-output_no_suffix", "-device", "skl", "--format", "zebin"));
        command.addAll(List.of("-exclude_ir", "-internal_options", "-cl-intel-has-buffer-offset-arg"));
        command.addAll(List.of("-options", "-I. " + options));
        if (run(new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile())) != 0) {
            throw new BuildException(BuildException.Kind.SOURCE, new String(Files.readAllBytes(log), UTF_8));
        }
        return Files.readAllBytes(output);
    }

    private int run(ProcessBuilder builder) throws IOException, BuildException {
        builder.environment().remove("LD_PRELOAD");
        Process process;
        try {
            process = builder.start();
        } catch (IOException e) {
            throw new BuildException(
                    BuildException.Kind.COMPILER,
                    "Gen9 code needs Intel's compiler, and '" + program + "' did not start. Install your distribution's"
                            + " ocloc (in Debian 12, intel-opencl-icd), or name it in CRULLER_OCLOC.");
        }
        try {
            if (!process.waitFor(TIME_LIMIT_MINUTES, TimeUnit.MINUTES)) {
                throw new IOException("it did not finish within " + TIME_LIMIT_MINUTES + " minutes");
            }
            return process.exitValue();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IOException("the wait for it was interrupted", e);
        } finally {
            process.destroyForcibly();
        }
    }
}

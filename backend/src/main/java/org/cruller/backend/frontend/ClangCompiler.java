package org.cruller.backend.frontend;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.cruller.backend.BuildException;
import org.cruller.backend.CompiledProgram;
import org.cruller.backend.ProgramCompiler;
import org.cruller.backend.binary.LinkedProgram;
import org.cruller.backend.binary.ProgramBinary;
import org.cruller.backend.binary.ProgramObject;
import org.cruller.backend.binary.Sha256;
import org.cruller.backend.builtins.BuiltinLibrary;
import org.cruller.backend.cache.CacheKey;
import org.cruller.backend.cache.DiskCache;
import org.cruller.backend.exec.Finding;
import org.cruller.backend.ir.IrException;
import org.cruller.backend.ir.Printer;
import org.cruller.backend.toolchain.Toolchain;
import org.jspecify.annotations.Nullable;

/** Builds OpenCL C into kernel images, through clang and the disk cache. Thread-safe. */
public final class ClangCompiler implements ProgramCompiler {
    private static final Duration TIME_LIMIT = Duration.ofMinutes(5);

    private final BuiltinLibrary builtins = new BuiltinLibrary();
    private final Clang clang;
    private final DiskCache cache;
    private final String version;
    private final boolean forChecks;

    ClangCompiler(Toolchain toolchain, DiskCache cache, Duration timeLimit) {
        this(toolchain, cache, timeLimit, false);
    }

    /** @param forChecks whether to keep every access and every unset variable as the source has it */
    private ClangCompiler(Toolchain toolchain, DiskCache cache, Duration timeLimit, boolean forChecks) {
        this.forChecks = forChecks;
        this.clang = new Clang(toolchain, timeLimit);
        this.cache = cache;
        this.version = forChecks ? toolchain.version() + " for checks" : toolchain.version();
    }

    /** A compiler with the cache that {@link DiskCache#fromEnvironment} gives. */
    public static ClangCompiler fromEnvironment(Map<String, String> environment) {
        return new ClangCompiler(
                Toolchain.locate(),
                DiskCache.fromEnvironment(environment),
                TIME_LIMIT,
                "1".equals(environment.get(Finding.CHECK_VARIABLE)));
    }

    @Override
    public CompiledProgram build(String source, String options) throws BuildException {
        BuildOptions parsed = parse(options);
        String text = SourceText.named(source);
        CacheKey key = key("program", text, options, parsed);
        byte[] entry = key == null ? null : cache.get(key);
        if (entry != null) {
            return ProgramBinary.fromCacheEntry(entry);
        }
        ProgramBinary program = finish(clang.compile(text, parsed));
        // A header may have changed while clang ran.
        if (key != null && (!mayInclude(text, options) || key.equals(key("program", text, options, parsed)))) {
            cache.put(key, program.toCacheEntry());
        }
        return program;
    }

    @Override
    public ProgramObject compile(String source, String options, Map<String, String> headers) throws BuildException {
        String text = SourceText.named(source);
        try (InputFiles files = new InputFiles()) {
            BuildOptions parsed = parse(options).after(files.headers(headers));
            CacheKey key = key("object", text, options, parsed);
            byte[] entry = key == null ? null : cache.get(key);
            if (entry != null) {
                return ProgramObject.read(entry);
            }
            Clang.Output output = clang.compileObject(text, parsed);
            ProgramObject object = new ProgramObject(false, output.bytes(), output.log());
            if (key != null && (!mayInclude(text, options) || key.equals(key("object", text, options, parsed)))) {
                cache.put(key, object.binary());
            }
            return object;
        } catch (IOException e) {
            throw Clang.unavailable(e);
        }
    }

    @Override
    public ProgramObject linkLibrary(List<ProgramObject> objects) throws BuildException {
        Clang.Output output = clang.linkLibrary(objects);
        return new ProgramObject(true, output.bytes(), output.log());
    }

    @Override
    public CompiledProgram link(List<ProgramObject> objects) throws BuildException {
        List<String> inputs = new ArrayList<>(List.of("linked", version));
        for (ProgramObject object : objects) {
            inputs.add(HexFormat.of().formatHex(Sha256.of(object.bitcode())));
        }
        CacheKey key = CacheKey.of(inputs.toArray(new String[0]));
        byte[] entry = cache.get(key);
        if (entry != null) {
            return ProgramBinary.fromCacheEntry(entry);
        }
        ProgramBinary program = finish(clang.link(objects));
        cache.put(key, program.toCacheEntry());
        return program;
    }

    /** Whether the source and the options alone decide what is built, with no file and no clock. */
    public static boolean isSelfContained(String source, String options) {
        return !mayInclude(source, options) && !SourceText.mayChange(source) && !SourceText.mayChange(options);
    }

    /** Checks the options of {@code clLinkProgram}, and says whether they ask for a library. */
    public static boolean asksForLibrary(String options) throws BuildException {
        return BuildOptions.asksForLibrary(options);
    }

    @Override
    public CompiledProgram load(byte[] binary) throws BuildException {
        try {
            return ProgramBinary.read(binary);
        } catch (IrException e) {
            throw new BuildException(BuildException.Kind.BINARY, e.logLine());
        }
    }

    /** The program at that stage, as text for people. The cache plays no part. */
    public String dump(String source, String options, Stage stage) throws BuildException {
        Clang.Output llvm = clang.compile(SourceText.named(source), parse(options));
        try {
            return switch (stage) {
                case LLVM -> llvm.text();
                case IR -> Printer.print(LlvmReader.read(llvm.text()).functions());
                case LINKED -> Printer.print(link(llvm).functions());
            };
        } catch (IrException e) {
            throw failure(llvm, e);
        }
    }

    /** A digest of all that the program depends on now; null if that cannot be told. */
    private @Nullable CacheKey key(String kind, String text, String options, BuildOptions parsed)
            throws BuildException {
        String whole = mayInclude(text, options) ? clang.expandIncludes(text, parsed) : text;
        return SourceText.mayChange(whole) || SourceText.mayChange(options)
                ? null
                : CacheKey.of(kind, version, options, whole);
    }

    private BuildOptions parse(String options) throws BuildException {
        return BuildOptions.parse(forChecks ? "-cl-opt-disable " + options : options);
    }

    private static boolean mayInclude(String text, String options) {
        return SourceText.mayInclude(text) || SourceText.mayInclude(options);
    }

    private ProgramBinary finish(Clang.Output llvm) throws BuildException {
        try {
            return ProgramBinary.of(link(llvm), llvm.log());
        } catch (IrException e) {
            throw failure(llvm, e);
        }
    }

    private LinkedProgram link(Clang.Output llvm) {
        return new KernelLinker(new LlvmModule(llvm.text()), builtins, forChecks).link();
    }

    private static BuildException failure(Clang.Output llvm, IrException cause) {
        return new BuildException(BuildException.Kind.SOURCE, llvm.log() + cause.logLine());
    }
}

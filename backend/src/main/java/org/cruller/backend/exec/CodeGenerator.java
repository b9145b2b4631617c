package org.cruller.backend.exec;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.cruller.backend.binary.KernelImage;
import org.cruller.backend.binary.Sha256;
import org.cruller.backend.builtins.ImageCode;
import org.cruller.backend.cache.CacheKey;
import org.cruller.backend.cache.DiskCache;
import org.cruller.backend.cache.EntryFile;
import org.cruller.backend.codegen.Effort;
import org.cruller.backend.codegen.KernelWriter;
import org.cruller.backend.codegen.NativeCompiler;
import org.cruller.backend.codegen.StopPolls;
import org.cruller.backend.codegen.Target;
import org.cruller.backend.gen9.flow.ThreadShape;
import org.cruller.backend.gen9.isa.EuInstruction;
import org.cruller.backend.gen9.translate.Translator;
import org.cruller.backend.ir.Function;
import org.cruller.backend.toolchain.Toolchain;
import org.cruller.backend.vectorize.Instrumenter;
import org.cruller.backend.vectorize.Specialisation;
import org.cruller.backend.vectorize.VectorKernel;
import org.cruller.backend.vectorize.Vectorizer;
import org.jspecify.annotations.Nullable;

/** Makes the shared object for one specialisation of a kernel image, or finds it in the disk cache. */
final class CodeGenerator {
    private final Toolchain toolchain = Toolchain.locate();
    private final String version = toolchain.version();
    private final DiskCache cache;
    private final Target target;
    private final boolean isStoppable;
    private @Nullable ImageCode imageCode;

    CodeGenerator(Map<String, String> environment) {
        cache = DiskCache.fromEnvironment(environment);
        target = Target.choose(Target.hostFlags(), environment.getOrDefault("CRULLER_TARGET", ""));
        isStoppable = !environment.getOrDefault("CRULLER_TIMEOUT", "").isBlank();
    }

    EntryFile sharedObject(MemorySegment image, Specialisation facts) throws IOException {
        KernelImage.Header header = KernelImage.header(image);
        CacheKey key = CacheKey.of(
                isStoppable ? "stoppable machine code" : "machine code",
                version,
                target.name(),
                header.digestLow() + " " + header.digestHigh(),
                facts.toString());
        EntryFile cached = cache.getFile(key);
        return cached != null ? cached : cache.putFile(key, compile(image, facts));
    }

    /** For Gen9 code, given as its bytes and as what they decode to. */
    EntryFile sharedObject(byte[] code, List<EuInstruction> kernel, ThreadShape shape) throws IOException {
        CacheKey key = CacheKey.of(
                isStoppable ? "stoppable Gen9 code" : "Gen9 code",
                version,
                target.name(),
                HexFormat.of().formatHex(Sha256.of(code)),
                shape.toString());
        EntryFile cached = cache.getFile(key);
        if (cached != null) {
            return cached;
        }
        try (NativeCompiler llvm = new NativeCompiler(toolchain, Translator.PASSES)) {
            return cache.putFile(key, llvm.compile(Translator.llvmText(kernel, shape, target, isStoppable)));
        }
    }

    /** For an instrumented kernel. Its sites are known only once it is vectorized, so the cache saves only LLVM's work. */
    EntryFile sharedObject(VectorKernel kernel) throws IOException {
        String text = llvmText(kernel);
        Effort effort = Effort.suiting(kernel.facts());
        CacheKey key = CacheKey.of("instrumented machine code", version, effort.name(), text);
        EntryFile cached = cache.getFile(key);
        if (cached != null) {
            return cached;
        }
        try (NativeCompiler llvm = new NativeCompiler(toolchain, effort)) {
            return cache.putFile(key, llvm.compile(text));
        }
    }

    VectorKernel vectorize(MemorySegment image, Specialisation facts, Instrumenter instrumenter) {
        return Vectorizer.run(read(image, facts), facts, target.registers(), instrumenter);
    }

    VectorKernel vectorize(MemorySegment image, Specialisation facts) {
        return Vectorizer.run(read(image, facts), facts, target.registers());
    }

    private Function read(MemorySegment image, Specialisation facts) {
        Function kernel = KernelImage.read(image);
        if (!facts.settings().isEmpty()) {
            imageCode().specialise(kernel, facts.settings());
        }
        return kernel;
    }

    // Made late, so that a program without images loads none of it.
    private synchronized ImageCode imageCode() {
        if (imageCode == null) {
            imageCode = new ImageCode();
        }
        return imageCode;
    }

    String llvmText(MemorySegment image, Specialisation facts) {
        return llvmText(vectorize(image, facts));
    }

    private String llvmText(VectorKernel kernel) {
        String text = KernelWriter.write(kernel, target);
        return isStoppable ? StopPolls.insert(text) : text;
    }

    String assembly(MemorySegment image, Specialisation facts) throws IOException {
        return NativeCompiler.assembly(toolchain, llvmText(image, facts));
    }

    private byte[] compile(MemorySegment image, Specialisation facts) throws IOException {
        try (NativeCompiler llvm = new NativeCompiler(toolchain, Effort.suiting(facts))) {
            return llvm.compile(llvmText(image, facts));
        }
    }
}

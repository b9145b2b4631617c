package org.cruller.backend.exec;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.Map;
import org.cruller.backend.binary.KernelImage;
import org.cruller.backend.cache.CacheKey;
import org.cruller.backend.cache.DiskCache;
import org.cruller.backend.cache.EntryFile;
import org.cruller.backend.codegen.KernelWriter;
import org.cruller.backend.codegen.NativeCompiler;
import org.cruller.backend.codegen.StopPolls;
import org.cruller.backend.codegen.Target;
import org.cruller.backend.toolchain.Toolchain;
import org.cruller.backend.vectorize.Specialisation;
import org.cruller.backend.vectorize.VectorKernel;
import org.cruller.backend.vectorize.Vectorizer;

/** Makes the shared object for one specialisation of a kernel image, or finds it in the disk cache. */
final class CodeGenerator {
    private final Toolchain toolchain = Toolchain.locate();
    private final String version = toolchain.version();
    private final DiskCache cache;
    private final Target target;
    private final boolean isStoppable;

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

    VectorKernel vectorize(MemorySegment image, Specialisation facts) {
        return Vectorizer.run(KernelImage.read(image), facts, target.registers());
    }

    String llvmText(MemorySegment image, Specialisation facts) {
        String text = KernelWriter.write(vectorize(image, facts), target);
        return isStoppable ? StopPolls.insert(text) : text;
    }

    String assembly(MemorySegment image, Specialisation facts) throws IOException {
        return NativeCompiler.assembly(toolchain, llvmText(image, facts));
    }

    private byte[] compile(MemorySegment image, Specialisation facts) throws IOException {
        try (NativeCompiler llvm = new NativeCompiler(toolchain)) {
            return llvm.compile(llvmText(image, facts));
        }
    }
}

package org.cruller.backend.exec;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;
import java.util.Map;
import org.cruller.backend.BuildException;
import org.cruller.backend.CompiledProgram;
import org.cruller.backend.binary.KernelImage;
import org.cruller.backend.check.Checker;
import org.cruller.backend.frontend.ClangCompiler;
import org.cruller.backend.ir.IrException;
import org.jspecify.annotations.Nullable;

/** Opens kernel images for this machine's processor. It keeps the most recently used. */
public final class HostLoader implements KernelLoader {

    private final Map<String, String> environment;
    private final RecentKernels<KernelImage.Header, LoadedKernel> kept = new RecentKernels<>();
    private @Nullable CodeGenerator generator;
    private @Nullable Checker checker;
    private @Nullable EuLoader gen9;

    private HostLoader(Map<String, String> environment) {
        this.environment = environment;
    }

    /**
     * A loader that heeds {@code CRULLER_TARGET}, the cache's variables, and {@code CRULLER_VECTORIZE}: if that is 0,
     * work-items run one at a time.
     */
    public static HostLoader fromEnvironment(Map<String, String> environment) {
        return new HostLoader(environment);
    }

    @Override
    public synchronized LoadedKernel load(MemorySegment heap) {
        try {
            KernelImage.Header header = KernelImage.header(heap);
            LoadedKernel kernel = kept.get(header);
            return kernel != null
                    ? kernel
                    : open(MemorySegment.ofArray(
                            heap.asSlice(0, header.length()).toArray(JAVA_BYTE)));
        } catch (IrException | IllegalArgumentException e) {
            throw new KernelException(String.valueOf(e.getMessage()), e);
        }
    }

    @Override
    public boolean isGen9(MemorySegment heap) {
        return KernelImage.declaredLength(heap) == 0;
    }

    @Override
    public synchronized EuKernel loadGen9(MemorySegment heap) {
        gen9 = gen9 != null ? gen9 : new EuLoader(generator());
        return gen9.load(heap);
    }

    @Override
    public LoadedKernel build(String source) {
        try {
            CompiledProgram program = ClangCompiler.fromEnvironment(environment).build(source, "");
            return load(MemorySegment.ofArray(
                    program.kernelImage(program.kernels().getFirst().name())));
        } catch (BuildException e) {
            throw new KernelException(String.valueOf(e.getMessage()), e);
        }
    }

    private CodeGenerator generator() {
        generator = generator != null ? generator : new CodeGenerator(environment);
        return generator;
    }

    private LoadedKernel open(MemorySegment image) {
        boolean checks = "1".equals(environment.get(Finding.CHECK_VARIABLE));
        HostKernel plain = new HostKernel(generator(), image, "0".equals(environment.get("CRULLER_VECTORIZE")), checks);
        LoadedKernel kernel = plain;
        if (checks) {
            checker = checker != null ? checker : new Checker();
            kernel = CheckedKernel.of(plain, generator(), checker, image);
        }
        kept.put(KernelImage.header(image), kernel);

        return kernel;
    }
}

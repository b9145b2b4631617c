package org.cruller.backend.profiling;

import static java.util.Objects.requireNonNull;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Map;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.binary.KernelContract;
import org.cruller.backend.binary.KernelImage;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.ProfilingInfo;
import org.cruller.backend.ir.Unit;
import org.cruller.backend.passes.LowerReturns;
import org.cruller.backend.passes.SimplifyControlFlow;

/**
 * A kernel with probes. It is made from the finished image, so the probes disturb none of clang's optimisations, stay
 * out of program binaries, and can be put into a program that was loaded from one.
 */
public final class ProfiledKernel {
    private final KernelInfo info;
    private final List<Point> points;
    private final byte[] image;

    private ProfiledKernel(Function kernel, List<Point> points) {
        this.info = kernel.kernel();
        this.points = points;
        this.image = KernelImage.write(kernel);
    }

    /** Throws an {@code IrException} if the kernel has no binding table index to spare. */
    public static ProfiledKernel of(byte[] image, ProfilingInfo settings) {
        Function kernel = KernelImage.read(MemorySegment.ofArray(image));
        Unit unit = new Unit(Map.of(kernel.name(), settings));
        unit.add(kernel);
        return new ProfiledKernel(kernel, instrument(kernel));
    }

    /** Adds the probes that the function's own profiling info asks for. One that has none is left as it is. */
    static List<Point> instrument(Function kernel) {
        ProfilingInfo settings = kernel.profiling();
        if (settings == null) {
            return List.of();
        }
        List<Point> points = InsertProbes.run(kernel, settings);
        KernelInfo info = kernel.kernel();
        kernel.setKernel(
                info.withProfiling(new ProfilingBuffer(info.surfaceCount(), points.size(), settings.logsThreads())));
        LowerReturns.run(kernel);
        SimplifyControlFlow.run(kernel);
        KernelContract.check(kernel);
        return points;
    }

    public KernelInfo info() {
        return info;
    }

    public List<Point> points() {
        return points;
    }

    public byte[] image() {
        return image.clone();
    }

    public ProfilingBuffer layout() {
        return requireNonNull(info.profiling());
    }
}

package org.cruller.backend.exec;

import java.lang.foreign.MemorySegment;
import org.cruller.backend.gen9.isa.IsaException;

/** Opens Gen9 code. It has no header to know it by, so the last kernel at each address is compared with what is there. */
final class EuLoader {

    private final CodeGenerator generator;
    private final EuSeats seats = new EuSeats();
    private final RecentKernels<Long, EuKernel> kept = new RecentKernels<>();

    EuLoader(CodeGenerator generator) {
        this.generator = generator;
    }

    EuKernel load(MemorySegment heap) {
        EuKernel kernel = kept.get(heap.address());
        if (kernel == null || !kernel.isAtStartOf(heap)) {
            try {
                kernel = new EuKernel(generator, seats, heap);
            } catch (IsaException e) {
                throw new KernelException(String.valueOf(e.getMessage()), e);
            }
            kept.put(heap.address(), kernel);
        }
        return kernel;
    }
}

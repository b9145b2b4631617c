package org.cruller.backend.exec;

import java.lang.foreign.MemorySegment;
import java.util.LinkedHashMap;
import org.cruller.backend.gen9.isa.IsaException;

/** Opens Gen9 code. It has no header to know it by, so the last kernel at each address is compared with what is there. */
final class EuLoader {
    private static final int MOST_KEPT = 512;

    private final CodeGenerator generator;
    private final EuSeats seats = new EuSeats();
    private final LinkedHashMap<Long, EuKernel> kept = new LinkedHashMap<>(16, 0.75f, true);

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
            if (kept.size() > MOST_KEPT) {
                kept.pollFirstEntry();
            }
        }
        return kernel;
    }
}

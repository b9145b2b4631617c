package org.cruller.backend.vectorize;

import java.util.List;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Instruction;

/**
 * The memory that a kernel's accesses refer to, once its pointers are lowered.
 *
 * @param regions by the index that is each access's first operand
 * @param constants the kernel's constant data
 * @param stack the private variables whose addresses are taken
 * @param privateBytes all the private memory of one work-item
 */
@SuppressWarnings("ArrayRecordComponent") // Handed over once, never compared.
public record MemoryPlan(List<Region> regions, byte[] constants, Region.Private stack, long privateBytes) {
    public Region regionOf(Instruction access) {
        return regions.get((int) ((Constant) access.operand(0)).bits());
    }

    /** Whether one offset in the region may be a different place for each work-item. */
    public boolean mayBePrivate(Region region) {
        return region instanceof Region.Private || (region instanceof Region.Anywhere && stack.size() > 0);
    }
}

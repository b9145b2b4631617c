package org.cruller.backend.vectorize;

import java.util.List;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.jspecify.annotations.Nullable;

/**
 * A kernel ready for code generation.
 *
 * @param isTurned see {@link Turn}
 * @param continuations in canonical form; the first is where work-items start
 * @param byLane how values differ between the lanes of a vector
 * @param byGroup how they differ within a work-group; null if that was not worked out
 */
public record VectorKernel(
        KernelInfo info,
        Specialisation facts,
        int lanes,
        boolean isTurned,
        MemoryPlan memory,
        List<Function> continuations,
        Slots byLane,
        @Nullable Slots byGroup) {
    /** The launch's dimension that the kernel's ids, and the loops around it, call that one. */
    public int axis(int dimension) {
        return isTurned && dimension < 2 ? 1 - dimension : dimension;
    }

    public Overlaps overlaps() {
        return new Overlaps(memory, facts);
    }

    public boolean hasBarriers() {
        return continuations.size() > 1;
    }

    /** Whether a vector's memory must outlast the start of the next. */
    public boolean keepsVectors() {
        return hasBarriers() || has(Op.PAUSE);
    }

    public boolean has(Op op) {
        for (Function part : continuations) {
            for (Instruction instruction : part.instructions()) {
                if (instruction.op() == op) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Whether all of a group's work-items save the same value in the slot. */
    public boolean isShared(int slot) {
        return byGroup != null
                && byGroup.shape(slot).isUniform()
                && byLane.shape(slot).isUniform();
    }

    /** Whether some work-items may have returned while others go on past a barrier. */
    public boolean mayLoseWorkItems() {
        if (byGroup == null) {
            return hasBarriers();
        }
        for (Divergence continuation : byGroup.continuations()) {
            Linearization linearization = continuation.linearization();
            for (Block block : linearization.schedule().blocks()) {
                if (block.instructions().stream().anyMatch(instruction -> instruction.op() == Op.YIELD)
                        && !linearization.hasAllLanes(block)) {
                    return true;
                }
            }
        }
        return false;
    }
}

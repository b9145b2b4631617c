package org.cruller.backend.vectorize;

import org.cruller.backend.analysis.Loop;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Detail;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;

/**
 * Finds the kernels that run faster one work-item at a time, such as a backtracking search. Their loops end at
 * different times, so many lanes idle, and do little but make accesses that cost as much for an idle lane as for a busy one.
 */
final class IdleLanes {
    /** In a loop that lanes leave at different times, about one in this many is busy. */
    private static final int LANES_PER_BUSY_ONE = 2;

    // In instructions, with the bounds check.
    private static final int SCALAR_ACCESS = 3;
    private static final int GATHERED_LANE = 3;
    private static final int GATHERED_LANE_IN_WIDE_REGISTERS = 2;
    private static final int WIDE_REGISTER_LANES = 16;

    private IdleLanes() {}

    static boolean outweighVectors(Divergence divergence, RegisterFile registers) {
        Linearization linearization = divergence.linearization();
        Schedule schedule = linearization.schedule();
        int gathered = registers.lanes() < WIDE_REGISTER_LANES ? GATHERED_LANE : GATHERED_LANE_IN_WIDE_REGISTERS;
        long scalarCost = 0;
        long laneCost = 0;
        for (Block block : schedule.blocks()) {
            Loop loop = schedule.loops().of(block);
            if (loop == null) {
                continue;
            }
            // There is no telling how much of the time goes into a loop that keeps its lanes together.
            if (loop.parent() == null && linearization.inheritsMask(loop.header())) {
                return false;
            }
            for (Instruction instruction : block.instructions()) {
                Op op = instruction.op();
                // One lane would call the library for a whole register, and lanes that signal may count on running in
                // step.
                if (op == Op.MATH
                        || op == Op.ATOMIC
                        || (instruction.detail() instanceof Detail.Access access && access.isVolatile())) {
                    return false;
                }
                scalarCost += op.isAccess() ? SCALAR_ACCESS : op.isPure() ? 1 : 0;
                if (op.isAccess() && divergence.isScattered(instruction)) {
                    laneCost += op == Op.LOAD ? gathered : 2 * gathered;
                }
            }
        }
        return laneCost * LANES_PER_BUSY_ONE > scalarCost;
    }
}

package org.cruller.backend.vectorize;

import java.util.HashMap;
import org.cruller.backend.analysis.Loop;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.WorkItem;
import org.cruller.backend.passes.Rewriter;

/**
 * Makes lanes neighbours in y, where the kernel's accesses are much closer together that way: as in one that takes its
 * row from the first id. The code generator then counts y first, and the kernel's two ids change places.
 */
final class Turn {
    private static final int SCATTERED_COST = 6;
    private static final int ROUNDS_OF_A_LOOP = 8;

    private static final double LEAST_GAIN = 1.5;

    private Turn() {}

    static boolean mayGain(Divergence alongX) {
        return cost(alongX, SCATTERED_COST) > cost(alongX, 1) * LEAST_GAIN;
    }

    /** Returns whether it turned the kernel, which is in canonical form and asks for no group or local id in x or y. */
    static boolean run(Function kernel, Divergence alongX, Divergence.Sources sources, int lanes) {
        double before = cost(alongX, SCATTERED_COST);
        exchangeIds(kernel);
        if (cost(new Divergence(kernel, sources, lanes), SCATTERED_COST) * LEAST_GAIN < before) {
            return true;
        }
        exchangeIds(kernel);
        return false;
    }

    private static void exchangeIds(Function kernel) {
        Rewriter.rewrite(
                kernel,
                new HashMap<>(),
                (instruction, builder) -> instruction.detail() instanceof WorkItem id
                                && id.query() == WorkItem.Query.GLOBAL_ID
                                && id.dimension() < 2
                        ? builder.workItem(id.query(), 1 - id.dimension())
                        : null);
    }

    private static double cost(Divergence divergence, int scatteredCost) {
        Schedule schedule = divergence.linearization().schedule();
        double cost = 0;
        for (Block block : schedule.blocks()) {
            Loop loop = schedule.loops().of(block);
            double rounds = Math.pow(ROUNDS_OF_A_LOOP, loop == null ? 0 : loop.depth());
            for (Instruction instruction : block.instructions()) {
                if (instruction.op().isAccess()) {
                    cost += rounds * (divergence.isScattered(instruction) ? scatteredCost : 1);
                }
            }
        }
        return cost;
    }
}

package org.cruller.backend.vectorize;

import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.IntFunction;
import org.cruller.backend.analysis.Loop;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Value;

/**
 * Narrows a vector whose time would go into accesses that are made lane by lane. An index such as {@code id % 8} is
 * contiguous only in vectors of up to that many lanes, and stores to many rows at once push each other out of the cache.
 */
record ScatterCost(MemoryPlan memory, RegisterFile registers) {
    /** A first-level cache has at least this many ways, so it holds a line of each of that many rows. */
    private static final int FEWEST_LANES = 8;

    // In instructions for each lane.
    private static final int SCATTERED_ACCESS = 3;
    private static final int EVICTING_STORE = 6;

    /** The counts leave out the latency that width hides, so a narrower vector must be clearly cheaper. */
    private static final double CLEAR_GAIN = 0.75;

    /** @param atWidth the kernel's shapes for a given number of lanes */
    int cheapestWidth(int widest, IntFunction<Divergence> atWidth) {
        if (widest <= FEWEST_LANES) {
            return widest;
        }
        Divergence wide = atWidth.apply(widest);
        Set<Instruction> hot = inDeepestLoops(wide.linearization().schedule());
        if (hot.stream().noneMatch(instruction -> instruction.op().isAccess() && wide.isScattered(instruction))) {
            return widest;
        }
        int best = widest;
        double least = costOfALane(hot, wide, widest);
        for (int lanes = widest / 2; lanes >= FEWEST_LANES; lanes /= 2) {
            double cost = costOfALane(hot, atWidth.apply(lanes), lanes);
            if (cost < least * CLEAR_GAIN) {
                best = lanes;
                least = cost;
            }
        }
        return best;
    }

    private static Set<Instruction> inDeepestLoops(Schedule schedule) {
        Set<Instruction> hot = new LinkedHashSet<>();
        int deepest = 0;
        for (Block block : schedule.blocks()) {
            Loop loop = schedule.loops().of(block);
            int depth = loop == null ? 0 : loop.depth();
            if (depth > deepest) {
                deepest = depth;
                hot.clear();
            }
            if (depth == deepest) {
                hot.addAll(block.instructions());
            }
        }
        return hot;
    }

    private double costOfALane(Set<Instruction> hot, Divergence divergence, int lanes) {

        double cost = 0;
        for (Instruction instruction : hot) {
            if (instruction.op().isAccess() && divergence.isScattered(instruction)) {
                cost += lanes > FEWEST_LANES && writesRows(instruction, hot, divergence)
                        ? EVICTING_STORE
                        : SCATTERED_ACCESS;
            } else {
                cost += 1.0 / (divergence.shape(instruction).isVarying() ? Math.min(lanes, registers.lanes()) : lanes);
            }
        }
        return cost;
    }

    /** Whether the access is a store that a loop moves along a row of each lane's own. */
    private boolean writesRows(Instruction access, Set<Instruction> hot, Divergence divergence) {
        if (access.op() != Op.STORE || !(memory.regionOf(access) instanceof Region.Surface)) {
            return false;
        }
        for (Value term : new LinearForm(access.operand(1)).terms().keySet()) {
            if (hot.contains(term) && !divergence.shape(term).isAffine()) {
                return false;
            }
        }
        return !divergence.linearization().schedule().loops().all().isEmpty();
    }
}

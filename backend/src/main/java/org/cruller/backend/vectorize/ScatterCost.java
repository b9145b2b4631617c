package org.cruller.backend.vectorize;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.cruller.backend.analysis.Loop;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Value;

/**
 * Narrows a vector whose time would go into accesses that are made lane by lane. An index such as {@code id % 8} is
 * contiguous only in vectors of up to that many lanes, and accesses to many rows at once push each other out of the cache.
 */
record ScatterCost(MemoryPlan memory, RegisterFile registers) {
    /** A first-level cache has at least this many ways, so it holds a line of each of that many rows. */
    private static final int FEWEST_LANES = 8;

    private static final int PIECE_BYTES = 16;

    // In instructions for each piece of each lane.
    private static final int SCATTERED_ACCESS = 3;
    private static final int EVICTING_ACCESS = 6;

    /** Loads that take steps of up to this size are read ahead, a whole cache line at a time. */
    private static final int READ_AHEAD_BYTES = 8;

    private static final int LINE_BYTES = 64;

    /** Loads of this much of each lane's own memory fill the registers, even at one register for each value. */
    private static final int MOST_TRANSPOSED_BYTES = 64;

    /** The counts leave out the latency that width hides, so a narrower vector must be clearly cheaper. */
    private static final double CLEAR_GAIN = 0.75;

    int cheapestWidth(int widest, Widths widths) {
        if (widest <= FEWEST_LANES) {
            return widest;
        }
        Divergence wide = widths.at(widest);
        Map<Instruction, Block> hot = inDeepestLoops(wide.linearization().schedule());
        int scattered = 0;
        long transposedBytes = 0;
        for (Instruction instruction : hot.keySet()) {
            if (instruction.op().isAccess() && wide.isScattered(instruction)) {
                scattered++;
                transposedBytes += wide.shape(instruction.operand(1)).isAffine()
                        ? instruction.type().bytes()
                        : 0;
            }
        }
        if (scattered == 0) {
            return widest;
        }
        if (transposedBytes >= MOST_TRANSPOSED_BYTES && widest > registers.lanes()) {
            return cheapestWidth(registers.lanes(), widths);
        }
        int best = widest;
        double least = costOfALane(hot, wide, widest);
        for (int lanes = widest / 2; lanes >= FEWEST_LANES; lanes /= 2) {
            double cost = costOfALane(hot, widths.at(lanes), lanes);
            if (cost < least * CLEAR_GAIN) {
                best = lanes;
                least = cost;
            }
        }
        return best;
    }

    private static Map<Instruction, Block> inDeepestLoops(Schedule schedule) {
        Map<Instruction, Block> hot = new LinkedHashMap<>();
        int deepest = 0;
        for (Block block : schedule.blocks()) {
            Loop loop = schedule.loops().of(block);
            int depth = loop == null ? 0 : loop.depth();
            if (depth > deepest) {
                deepest = depth;
                hot.clear();
            }
            if (depth == deepest) {
                for (Instruction instruction : block.instructions()) {
                    hot.put(instruction, block);
                }
            }
        }
        return hot;
    }

    private double costOfALane(Map<Instruction, Block> hot, Divergence divergence, int lanes) {
        double cost = 0;
        for (Map.Entry<Instruction, Block> entry : hot.entrySet()) {
            Instruction instruction = entry.getKey();
            if (instruction.op().isAccess() && divergence.isScattered(instruction)) {
                int pieces = Math.max(1, instruction.type().bytes() / PIECE_BYTES);
                boolean evicts = lanes > FEWEST_LANES && walksRows(instruction, hot.keySet(), divergence);
                boolean isMasked = !divergence.linearization().hasAllLanes(entry.getValue());
                cost += pieces
                        * (evicts ? EVICTING_ACCESS : SCATTERED_ACCESS * (isMasked ? waste(instruction, lanes) : 1));
            } else {
                cost += 1.0 / (divergence.shape(instruction).isVarying() ? Math.min(lanes, registers.lanes()) : lanes);
            }
        }
        return cost;
    }

    /** A masked store pays for idle lanes too, and a wider vector is less often skipped for having only those. */
    private static double waste(Instruction access, int lanes) {
        return access.op() == Op.STORE && !isButterfly(access) ? (lanes + FEWEST_LANES) / (2.0 * FEWEST_LANES) : 1;
    }

    /** Such an access moves whole registers. */
    private static boolean isButterfly(Instruction access) {
        for (Value term : new LinearForm(access.operand(1)).terms().keySet()) {
            if (term instanceof Instruction flip && flip.op() == Op.XOR) {
                return true;
            }
        }
        return false;
    }

    /** Whether a loop moves the access along a row of each lane's own, so that it needs each cache line for several rounds. */
    private boolean walksRows(Instruction access, Set<Instruction> hot, Divergence divergence) {
        if (!(memory.regionOf(access) instanceof Region.Surface)
                || divergence.linearization().schedule().loops().all().isEmpty()) {
            return false;
        }
        long step = 0;
        for (Map.Entry<Value, Long> term :
                new LinearForm(access.operand(1)).terms().entrySet()) {
            if (hot.contains(term.getKey())) {
                if (!divergence.shape(term.getKey()).isAffine()) {
                    return false;
                }
                step += Math.abs(term.getValue());
            }
        }
        return access.op() == Op.STORE || (step > READ_AHEAD_BYTES && step < LINE_BYTES);
    }
}

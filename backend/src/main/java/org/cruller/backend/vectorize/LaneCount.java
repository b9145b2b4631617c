package org.cruller.backend.vectorize;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import org.cruller.backend.analysis.Loop;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Value;

/**
 * Chooses how many work-items a vector holds. Several registers' worth hides latency and shares out the scalar work,
 * as long as the values still fit the registers and the code stays small enough to compile quickly.
 */
final class LaneCount {
    private static final int MOST_INSTRUCTIONS = 1600;
    private static final int MOST_PRIVATE_BYTES = 16 << 10;

    private static final int WIDE_ELEMENT_BYTES = 16;
    private static final int MODEST_LANES = 32;

    private LaneCount() {}

    static int choose(Divergence divergence, MemoryPlan memory, RegisterFile registers) {
        Schedule schedule = divergence.linearization().schedule();
        int size = 0;
        boolean diverges = false;
        boolean loadsWideElements = false;
        int factor = 4;
        for (Block block : schedule.blocks()) {
            for (Instruction instruction : block.instructions()) {
                size += instruction.op().effect() == Op.Effect.NONE ? 1 : 4;
                loadsWideElements |= instruction.op() == Op.LOAD
                        && instruction.type().bytes() >= WIDE_ELEMENT_BYTES
                        && !divergence.isUniform(instruction);
            }
            diverges |= schedule.loops().isHeader(block)
                    && !divergence.linearization().inheritsMask(block);
        }
        // Wider vectors wait longer for their slowest lane, and with no loop the processor overlaps vectors by itself.
        if (diverges || schedule.loops().all().isEmpty()) {
            factor = Math.min(factor, MODEST_LANES / registers.lanes());
        }
        // Each such load takes four registers at once already.
        factor = loadsWideElements && schedule.loops().all().isEmpty() ? 1 : factor;
        int pressure = pressure(divergence);
        while (factor > 1
                && (pressure > mostPressure(factor, diverges, registers)
                        || size * factor > MOST_INSTRUCTIONS
                        || memory.privateBytes() * registers.lanes() * factor > MOST_PRIVATE_BYTES)) {
            factor /= 2;
        }

        return registers.lanes() * factor;
    }

    /** Much spilling costs less than waiting, as one register's worth does, for each step of a long calculation. */
    private static int mostPressure(int factor, boolean diverges, RegisterFile registers) {
        return factor == 2 ? registers.count() * 7 / 4 : registers.count() * (diverges ? 1 : 2) / factor;
    }

    /** The most registers that varying values need at once, with each taken to live from its first place to its last. */
    private static int pressure(Divergence divergence) {
        Schedule schedule = divergence.linearization().schedule();
        Map<Loop, Integer> loopEnds = new HashMap<>();
        Map<Value, Block> homes = new HashMap<>();
        Map<Value, Integer> births = new HashMap<>();
        for (Block block : schedule.blocks()) {
            for (Instruction instruction : block.instructions()) {
                births.put(instruction, births.size());
                homes.put(instruction, block);
            }
            for (Loop loop = schedule.loops().of(block); loop != null; loop = loop.parent()) {
                loopEnds.put(loop, births.size() - 1);
            }
        }
        Map<Value, Integer> deaths = new HashMap<>();
        for (Block block : schedule.blocks()) {
            for (Instruction user : block.instructions()) {
                for (int i = 0; i < user.operands().size(); i++) {
                    Block home = homes.get(user.operand(i));
                    if (home != null && divergence.shape(user.operand(i)).isVarying()) {
                        Block place = Edges.blockOfUse(block, user, i);
                        Loop around = schedule.loops().outermostLeft(place, home);
                        Integer last = around != null
                                ? loopEnds.get(around)
                                : births.get(user.op() == Op.PHI ? place.terminator() : user);
                        deaths.merge(user.operand(i), requireNonNull(last), Math::max);
                    }
                }
            }
        }
        int[] changes = new int[births.size() + 1];
        deaths.forEach((value, death) -> {
            int registers =
                    value.type().bits() == 1 ? 0 : Math.ceilDiv(value.type().bits(), Integer.SIZE);
            changes[requireNonNull(births.get(value))] += registers;
            changes[death] -= registers;
        });
        int most = 0;
        int now = 0;
        for (int change : changes) {
            now += change;
            most = Math.max(most, now);
        }
        return most;
    }
}

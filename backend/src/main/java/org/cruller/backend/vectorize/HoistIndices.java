package org.cruller.backend.vectorize;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.cruller.backend.analysis.Loop;
import org.cruller.backend.analysis.Loops;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Value;

/**
 * Moves out of each loop the parts of indices that are the same in each round, as in {@code a[get_global_id(0) * n + k]}. clang
 * must leave such calls where they are, and that would hide from later passes that the loop only walks along a row.
 */
final class HoistIndices {
    private HoistIndices() {}

    /** @param kernel in canonical form */
    static void run(Function kernel, Barriers barriers) {
        Schedule schedule = new Schedule(kernel);
        Loops loops = schedule.loops();
        if (loops.all().isEmpty()) {
            return;
        }
        Set<Loop> withBarriers = new HashSet<>();
        for (Block resume : barriers.resumes()) {
            for (Loop loop = loops.of(resume); loop != null; loop = loop.parent()) {
                withBarriers.add(loop);
            }
        }
        Map<Value, Block> homes = Edges.definingBlocks(kernel);
        Set<Value> moved = new HashSet<>();
        for (Block block : schedule.blocks()) {
            for (Instruction instruction : loops.of(block) == null ? List.<Instruction>of() : block.instructions()) {
                Block home = block;
                // Across a barrier, an index is cheaper to work out again than to keep.
                for (Loop loop = isIndex(instruction) ? loops.of(block) : null;
                        loop != null && !withBarriers.contains(loop) && isInvariant(instruction, loop, loops, homes);
                        loop = loop.parent()) {
                    home = schedule.predecessors(loop.header()).getFirst();
                }
                if (home != block) {
                    home.instructions().add(home.instructions().size() - 1, instruction);
                    homes.put(instruction, home);
                    moved.add(instruction);
                }
            }
            block.instructions().removeAll(moved);
        }
    }

    private static boolean isIndex(Instruction instruction) {
        return switch (instruction.op()) {
            case WORK_ITEM, ADD, SUB, MUL, SHL, ASHR, AND, TRUNCATE, SIGN_EXTEND, ZERO_EXTEND -> true;
            default -> false;
        };
    }

    private static boolean isInvariant(Instruction instruction, Loop loop, Loops loops, Map<Value, Block> homes) {
        for (Value operand : instruction.operands()) {
            Block home = homes.get(operand);
            if (home != null && loops.contains(loop, home)) {
                return false;
            }
        }
        return true;
    }
}

package org.cruller.backend.check;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.vectorize.MemoryPlan;
import org.cruller.backend.vectorize.Region;

/**
 * Finds the reads of local memory that cannot race, because a barrier lies on every path between them and each write of
 * that memory. Kernels that work on a tile do most of their accesses so.
 */
final class SettledReads {
    private final MemoryPlan memory;
    private final Set<Instruction> settled = new HashSet<>();

    private SettledReads(MemoryPlan memory) {
        this.memory = memory;
    }

    static Set<Instruction> in(Function kernel, MemoryPlan memory) {
        SettledReads search = new SettledReads(memory);
        for (Instruction instruction : kernel.instructions()) {
            if (instruction.op() == Op.LOAD && isOneLocalObject(memory.regionOf(instruction))) {
                search.settled.add(instruction);
            }
        }
        search.unsettle(accessesFrom(kernel.entry(), 0));
        for (Block block : kernel.blocks()) {
            for (int i = 0; i < block.instructions().size(); i++) {
                if (fencesLocalMemory(block.instructions().get(i))) {
                    search.unsettle(accessesFrom(block, i + 1));
                }
            }
        }
        return search.settled;
    }

    private void unsettle(List<Instruction> concurrent) {
        Set<Region> written = new HashSet<>();
        for (Instruction access : concurrent) {
            if (access.op() != Op.LOAD) {
                written.add(memory.regionOf(access));
            }
        }
        boolean anyObject = written.contains(new Region.AllLocal()) || written.contains(new Region.Anywhere());
        for (Instruction access : concurrent) {
            if (anyObject || written.contains(memory.regionOf(access))) {
                settled.remove(access);
            }
        }
    }

    /** Those that may come before the next barrier. */
    private static List<Instruction> accessesFrom(Block start, int index) {
        List<Instruction> accesses = new ArrayList<>();
        Set<Block> seen = new HashSet<>();
        Deque<List<Instruction>> pending = new ArrayDeque<>();
        pending.push(start.instructions().subList(index, start.instructions().size()));
        while (!pending.isEmpty()) {
            for (Instruction instruction : pending.pop()) {
                if (fencesLocalMemory(instruction)) {
                    break;
                } else if (instruction.op().isAccess()) {
                    accesses.add(instruction);
                } else if (instruction.op().isTerminator()) {
                    instruction.targets().stream().filter(seen::add).forEach(next -> pending.push(next.instructions()));
                }
            }
        }
        return accesses;
    }

    private static boolean fencesLocalMemory(Instruction instruction) {
        return instruction.op() == Op.BARRIER
                && (instruction.operands().isEmpty()
                        || (instruction.operand(0) instanceof Constant flags
                                && (flags.bits() & Ordering.LOCAL_FENCE) != 0));
    }

    private static boolean isOneLocalObject(Region region) {
        return region instanceof Region.LocalVariable || region instanceof Region.LocalArgument;
    }
}

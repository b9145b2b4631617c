package org.cruller.backend.passes;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.cruller.backend.analysis.ControlFlow;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Builder;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Value;

/** Takes branches on constants, drops unreachable blocks, and joins each block to one that only it leads to. */
public final class SimplifyControlFlow {
    private SimplifyControlFlow() {}

    public static boolean run(Function function) {
        boolean changed = takeConstantBranches(function);
        changed |= dropUnreachable(function);
        changed |= joinChains(function);
        return changed;
    }

    private static boolean takeConstantBranches(Function function) {
        boolean changed = false;
        for (Block block : function.blocks()) {
            Instruction branch = block.terminator();
            if (branch.op() == Op.BRANCH && branch.operand(0) instanceof Constant condition) {
                int taken = condition.bits() != 0 ? 0 : 1;
                branch.targets().get(1 - taken).removePredecessor(block);
                block.instructions().removeLast();
                Builder builder = new Builder(block);
                builder.at(branch.source());
                builder.jump(branch.targets().get(taken));
                changed = true;
            }
        }
        return changed;
    }

    static boolean dropUnreachable(Function function) {
        Set<Block> reachable = new HashSet<>(ControlFlow.reversePostorder(function));
        for (Block block : function.blocks()) {
            if (!reachable.contains(block)) {
                for (Block successor : block.successors()) {
                    successor.removePredecessor(block);
                }
            }
        }
        return function.blocks().retainAll(reachable);
    }

    private static boolean joinChains(Function function) {
        Set<Block> entered = new HashSet<>();
        Set<Block> joins = new HashSet<>();
        for (Block block : function.blocks()) {
            for (Block successor : block.successors()) {
                if (!entered.add(successor)) {
                    joins.add(successor);
                }
            }
        }
        Set<Block> absorbed = new HashSet<>();
        Map<Value, Value> inputs = new HashMap<>();
        // In this order a chain is met at its head, so that each instruction moves once.
        for (Block block : ControlFlow.reversePostorder(function)) {
            while (!absorbed.contains(block)
                    && block.terminator().op() == Op.JUMP
                    && !joins.contains(block.successors().getFirst())) {
                absorbed.add(absorbSuccessor(block, inputs));
            }
        }
        function.blocks().removeAll(absorbed);
        function.replaceUses(inputs);
        return !absorbed.isEmpty();
    }

    private static Block absorbSuccessor(Block block, Map<Value, Value> inputs) {
        Block next = block.instructions().removeLast().targets().getFirst();
        for (Instruction instruction : next.instructions()) {
            if (instruction.op() == Op.PHI) {
                inputs.put(instruction, instruction.incoming(block));
            } else {
                block.instructions().add(instruction);
            }
        }
        for (Block successor : block.successors()) {
            successor.replacePredecessor(next, block);
        }
        return next;
    }
}

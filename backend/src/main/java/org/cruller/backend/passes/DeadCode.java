package org.cruller.backend.passes;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Detail;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Value;

/** Removes the instructions that no effect depends on, cycles of phis included. */
public final class DeadCode {
    private DeadCode() {}

    public static boolean run(Function function) {
        List<Instruction> all = function.instructions();
        Set<Instruction> live = HashSet.newHashSet(all.size());
        List<Instruction> pending = new ArrayList<>();
        for (Instruction instruction : all) {
            if (hasEffect(instruction)) {
                live.add(instruction);
                pending.add(instruction);
            }
        }
        while (!pending.isEmpty()) {
            for (Value operand : pending.removeLast().operands()) {
                if (operand instanceof Instruction definition && live.add(definition)) {
                    pending.add(definition);
                }
            }
        }
        if (live.size() == all.size()) {
            return false;
        }
        for (Block block : function.blocks()) {
            block.instructions().retainAll(live);
        }
        return true;
    }

    private static boolean hasEffect(Instruction instruction) {
        return instruction.op().effect() == Op.Effect.WRITES
                || instruction.op().isTerminator()
                || (instruction.detail() instanceof Detail.Access access && access.isVolatile());
    }
}

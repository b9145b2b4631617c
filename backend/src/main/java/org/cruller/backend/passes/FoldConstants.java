package org.cruller.backend.passes;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cruller.backend.analysis.ControlFlow;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Value;
import org.jspecify.annotations.Nullable;

/** Computes what is known already, and applies {@link Identities}. Leaves the replaced operands for {@link DeadCode}. */
public final class FoldConstants {
    private FoldConstants() {}

    public static boolean run(Function function) {
        Map<Value, Value> replacements = new HashMap<>();
        for (Block block : ControlFlow.reversePostorder(function)) {
            List<Instruction> originals = new ArrayList<>(block.instructions());
            block.instructions().clear();
            for (Instruction instruction : originals) {
                instruction.replaceOperands(replacements);
                Value result = fold(instruction, block);
                if (result != instruction) {
                    replacements.put(instruction, result);
                }
            }
        }
        function.replaceUses(replacements);
        return !replacements.isEmpty();
    }

    /** Appends the simplest form of the instruction, unless its value exists already. */
    private static Value fold(Instruction original, Block block) {
        Instruction instruction = original;
        while (instruction.op().isPure() && !instruction.operands().isEmpty()) {
            Value known = evaluate(instruction);
            known = known != null ? known : Identities.existingValue(instruction);
            if (known != null) {
                return known;
            }
            Instruction simpler = Identities.simplerForm(instruction);
            if (simpler == null) {
                break;
            }
            instruction = simpler;
        }
        block.instructions().add(instruction);
        return instruction;
    }

    private static @Nullable Constant evaluate(Instruction instruction) {
        if (!(instruction.operand(0) instanceof Constant)) {
            return null;
        }
        List<Constant> constants = new ArrayList<>();
        for (Value operand : instruction.operands()) {
            if (!(operand instanceof Constant constant)) {
                return null;
            }
            constants.add(constant);
        }
        return Evaluator.evaluate(instruction.op(), instruction.type(), instruction.detail(), constants);
    }
}

package org.cruller.backend.passes;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cruller.backend.analysis.ControlFlow;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Value;
import org.jspecify.annotations.Nullable;

/** Replaces each phi that can take only one value by that value. */
public final class RedundantPhis {
    private RedundantPhis() {}

    public static boolean run(Function function) {
        List<Instruction> phis = new ArrayList<>();
        for (Block block : ControlFlow.reversePostorder(function)) {
            phis.addAll(block.phis());
        }
        Map<Value, Value> replacements = new HashMap<>();
        // A round settles one more level of loops.
        for (int known = -1; known < replacements.size(); ) {
            known = replacements.size();
            for (Instruction phi : phis) {
                if (!replacements.containsKey(phi)) {
                    phi.replaceOperands(replacements);
                    Value only = onlyInput(phi);
                    if (only != null) {
                        replacements.put(phi, only);
                    }
                }
            }
        }
        function.replaceInstructions(replacements);
        return !replacements.isEmpty();
    }

    private static @Nullable Value onlyInput(Instruction phi) {
        Value only = null;
        for (Value input : phi.operands()) {
            if (input != phi) {
                if (only != null && !only.equals(input)) {
                    return null;
                }
                only = input;
            }
        }
        return only;
    }
}

package org.cruller.backend.passes;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Builder;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Value;
import org.jspecify.annotations.Nullable;

/** Replaces instructions one by one, each by code that a rule builds in its place. */
public final class Rewriter {
    public interface Rule {
        /** What stands for the instruction from now on, or null to keep it. */
        @Nullable
        Value replace(Instruction instruction, Builder builder);
    }

    private Rewriter() {}

    /** Applies the rule to each instruction, and says whether it replaced any. */
    public static boolean rewrite(Function function, Rule rule) {
        Map<Value, Value> replacements = new HashMap<>();
        rewrite(function, replacements, rule);
        return !replacements.isEmpty();
    }

    /** Starts from the replacements that are known beforehand, and adds the rule's to them. */
    public static void rewrite(Function function, Map<Value, Value> replacements, Rule rule) {
        for (Block block : function.blocks()) {
            List<Instruction> old = List.copyOf(block.instructions());
            block.instructions().clear();
            Builder builder = new Builder(block);
            for (Instruction instruction : old) {
                builder.at(instruction.source());
                Value replacement = rule.replace(instruction, builder);
                if (replacement == null) {
                    builder.add(instruction);
                } else {
                    replacements.put(instruction, replacement);
                }
            }
        }
        function.replaceUses(replacements);
    }
}

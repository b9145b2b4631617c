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

/** Replaces a pure instruction by an equal one that dominates it. */
public final class CommonSubexpressions {
    /** An instruction, equal to those that compute the same. */
    private record Expression(Instruction instruction, Block block) {
        @Override
        public boolean equals(Object other) {
            return other instanceof Expression that
                    && instruction.op() == that.instruction.op()
                    && instruction.operands().equals(that.instruction.operands())
                    && instruction.type().equals(that.instruction.type())
                    && instruction.detail().equals(that.instruction.detail());
        }

        @Override
        public int hashCode() {
            return 31 * instruction.operands().hashCode() + instruction.op().hashCode();
        }
    }

    private CommonSubexpressions() {}

    public static boolean run(Function function) {
        ControlFlow flow = new ControlFlow(function);
        Map<Expression, Expression> latest = new HashMap<>();
        Map<Value, Value> replacements = new HashMap<>();
        List<Block> pending = new ArrayList<>(List.of(function.entry()));
        // In preorder of the dominator tree, a block that does not dominate this one dominates no later one.
        while (!pending.isEmpty()) {
            Block block = pending.removeLast();
            pending.addAll(flow.dominatorChildren(block));
            for (Instruction instruction : block.instructions()) {
                if (instruction.op().isPure()) {
                    instruction.replaceOperands(replacements);
                    Expression expression = new Expression(instruction, block);
                    Expression earlier = latest.get(expression);
                    if (earlier != null && flow.dominates(earlier.block(), block)) {
                        replacements.put(instruction, earlier.instruction());
                    } else {
                        latest.put(expression, expression);
                    }
                }
            }
        }
        function.replaceInstructions(replacements);
        return !replacements.isEmpty();
    }
}

package org.cruller.backend.passes;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cruller.backend.analysis.ControlFlow;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Builder;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;

/**
 * Turns a branch that only computes and chooses a generic pointer into a selection. Each of the pointers is then at hand
 * after it, so {@link ResolveSpaces} can give each space's access its own.
 */
final class FlattenPointerChoices {
    private static final int LONGEST_ARM = 32;

    private FlattenPointerChoices() {}

    static boolean run(Function function) {
        ControlFlow flow = new ControlFlow(function);
        Map<Value, Value> selections = new HashMap<>();
        for (Block join : flow.blocks()) {
            Block fork = flow.immediateDominator(join);
            if (choosesPointer(join) && isDiamond(flow, fork, join)) {
                flatten(fork, join, selections);
            }
        }
        function.replaceInstructions(selections);
        return !selections.isEmpty() && SimplifyControlFlow.run(function);
    }

    private static boolean choosesPointer(Block join) {
        for (Instruction phi : join.phis()) {
            if (phi.type().equals(Type.GENERIC_POINTER)) {
                return true;
            }
        }
        return false;
    }

    private static boolean isDiamond(ControlFlow flow, Block fork, Block join) {
        if (flow.predecessors(join).size() != 2 || fork.terminator().op() != Op.BRANCH) {
            return false;
        }
        for (Block arm : fork.successors()) {
            if (arm != join && !(flow.predecessors(arm).size() == 1 && onlyComputes(arm, join))) {
                return false;
            }
        }
        return true;
    }

    private static boolean onlyComputes(Block arm, Block join) {
        for (Instruction instruction : arm.instructions()) {
            if (!instruction.op().isPure() && instruction.op() != Op.JUMP) {
                return false;
            }
        }
        return arm.instructions().size() <= LONGEST_ARM && arm.successors().getFirst() == join;
    }

    private static void flatten(Block fork, Block join, Map<Value, Value> selections) {
        Instruction branch = fork.instructions().removeLast();
        List<Block> sources = new ArrayList<>();
        for (Block arm : branch.targets()) {
            sources.add(arm == join ? fork : arm);
            if (arm != join) {
                List<Instruction> work =
                        arm.instructions().subList(0, arm.instructions().size() - 1);
                fork.instructions().addAll(work);
                work.clear();
            }
        }
        Builder builder = new Builder(fork);
        builder.at(branch.source());
        for (Instruction phi : join.phis()) {
            selections.put(
                    phi, builder.select(branch.operand(0), phi.incoming(sources.get(0)), phi.incoming(sources.get(1))));
        }
        builder.jump(join);
    }
}

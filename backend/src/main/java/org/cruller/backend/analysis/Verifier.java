package org.cruller.backend.analysis;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.IrException;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Parameter;
import org.cruller.backend.ir.Printer;
import org.cruller.backend.ir.Value;

/** Checks that a function is well formed: its blocks, types, phis and the dominance of each definition. */
public final class Verifier {
    private record Place(Block block, int index) {}

    private final Function function;
    private final Map<Instruction, Place> places = new HashMap<>();

    private Verifier(Function function) {
        this.function = function;
    }

    /** Throws an {@link IrException} that names the first rule that is broken, and the instruction. */
    public static void check(Function function) {
        Verifier verifier = new Verifier(function);
        verifier.checkBlocks();
        ControlFlow flow = new ControlFlow(function);
        for (Block block : flow.blocks()) {
            for (Instruction instruction : block.instructions()) {
                if (instruction.op() == Op.PHI) {
                    verifier.checkPhi(flow, block, instruction);
                }
                verifier.checkOperands(flow, instruction);
            }
        }
    }

    private void checkBlocks() {
        Set<Block> blocks = new HashSet<>(function.blocks());
        if (blocks.isEmpty() || blocks.size() != function.blocks().size()) {
            throw new IrException("Invalid IR in " + function.name() + ": it has no block, or one twice");
        }
        for (Block block : function.blocks()) {
            List<Instruction> instructions = block.instructions();
            if (instructions.isEmpty()) {
                throw new IrException("Invalid IR in " + function.name() + ": a block is empty");
            }
            for (int i = 0; i < instructions.size(); i++) {
                Instruction instruction = instructions.get(i);
                Op op = instruction.op();
                require(places.put(instruction, new Place(block, i)) == null, instruction, "it stands in two places");
                require(
                        op.isTerminator() == (i == instructions.size() - 1),
                        instruction,
                        "a terminator, and nothing else, ends a block");
                require(
                        op != Op.PHI || i == 0 || instructions.get(i - 1).op() == Op.PHI,
                        instruction,
                        "phis come first");
                require(op != Op.ALLOCATE || block == function.entry(), instruction, "it belongs in the entry block");
                require(
                        TypeRules.hold(instruction, function.result()),
                        instruction,
                        "its types, operands or detail do not fit");
                require(hasRightTargets(instruction, blocks), instruction, "its targets are wrong");
            }
        }
    }

    private boolean hasRightTargets(Instruction instruction, Set<Block> blocks) {
        List<Block> targets = instruction.targets();
        return blocks.containsAll(targets)
                && switch (instruction.op()) {
                    case PHI -> targets.size() == instruction.operands().size();
                    case JUMP -> targets.size() == 1 && !targets.contains(function.entry());
                    case BRANCH ->
                        targets.size() == 2 && targets.get(0) != targets.get(1) && !targets.contains(function.entry());
                    default -> targets.isEmpty();
                };
    }

    private void checkPhi(ControlFlow flow, Block block, Instruction phi) {
        Set<Block> sources = new HashSet<>();
        for (Block source : phi.targets()) {
            require(
                    sources.add(source) && source.successors().contains(block),
                    phi,
                    "an input comes from no predecessor, or twice from one");
        }
        require(
                block != function.entry() && sources.containsAll(flow.predecessors(block)),
                phi,
                "a predecessor has no input");
    }

    private void checkOperands(ControlFlow flow, Instruction instruction) {
        for (int i = 0; i < instruction.operands().size(); i++) {
            Value operand = instruction.operand(i);
            if (operand instanceof Parameter parameter) {
                int index = parameter.index();
                require(
                        index < function.parameters().size()
                                && function.parameters().get(index) == parameter,
                        instruction,
                        "it uses another function's parameter");
            } else if (operand instanceof Instruction definition) {
                Place use = instruction.op() == Op.PHI
                        ? new Place(instruction.targets().get(i), Integer.MAX_VALUE)
                        : places.get(instruction);
                Place place = places.get(definition);
                require(
                        place != null && use != null && reaches(flow, place, use),
                        instruction,
                        "an operand's definition does not dominate it");
            }
        }
    }

    private static boolean reaches(ControlFlow flow, Place definition, Place use) {
        if (definition.block() == use.block()) {
            return definition.index() < use.index();
        }
        return !flow.isReachable(use.block())
                || (flow.isReachable(definition.block()) && flow.dominates(definition.block(), use.block()));
    }

    private void require(boolean holds, Instruction instruction, String complaint) {
        if (!holds) {
            throw new IrException("Invalid IR in " + function.name() + ", at '" + Printer.print(function, instruction)
                    + "': " + complaint);
        }
    }
}

package org.cruller.backend.vectorize;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.cruller.backend.analysis.ControlFlow;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Builder;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Value;

/** A function's barriers, each made the end of a block, and the values that live across them. */
final class Barriers {
    private final Function function;
    private final List<Block> resumes = new ArrayList<>();

    /** Replaces each barrier by a jump to a new block, which resumes after it. */
    Barriers(Function function) {
        this.function = function;
        for (Block first : new ControlFlow(function).blocks()) {
            List<Instruction> instructions = List.copyOf(first.instructions());
            first.instructions().clear();
            Builder builder = new Builder(first);
            for (Instruction instruction : instructions) {
                if (instruction.op() == Op.BARRIER) {
                    resumes.add(function.addBlock());
                    builder.jump(resumes.getLast());
                    builder.moveTo(resumes.getLast());
                } else {
                    builder.add(instruction);
                }
            }
            for (Block successor : builder.block().successors()) {
                successor.replacePredecessor(first, builder.block());
            }
        }
    }

    /** The block after each barrier. Some path reaches each one past only those before it. */
    List<Block> resumes() {
        return resumes;
    }

    /** For each of the {@link #resumes}, the values made before it and used after it. */
    Map<Block, List<Instruction>> liveValues() {
        Map<Block, List<Instruction>> live = new HashMap<>();
        for (Block resume : resumes) {
            live.put(resume, new ArrayList<>());
        }
        ControlFlow flow = new ControlFlow(function);
        Map<Value, Block> homes = Edges.definingBlocks(function);
        Map<Instruction, Deque<Block>> users = new LinkedHashMap<>();
        for (Block block : flow.blocks()) {
            for (Instruction user : block.instructions()) {
                for (int i = 0; i < user.operands().size(); i++) {
                    Block place = Edges.blockOfUse(block, user, i);
                    if (user.operand(i) instanceof Instruction value && homes.get(value) != place) {
                        users.computeIfAbsent(value, _ -> new ArrayDeque<>()).add(place);
                    }
                }
            }
        }
        users.forEach((value, pending) -> {
            Set<Block> seen = new HashSet<>(Set.of(requireNonNull(homes.get(value))));
            while (!pending.isEmpty()) {
                Block block = pending.pop();
                if (seen.add(block)) {
                    pending.addAll(flow.predecessors(block));
                    List<Instruction> across = live.get(block);
                    if (across != null) {
                        across.add(value);
                    }
                }
            }
        });
        return live;
    }
}

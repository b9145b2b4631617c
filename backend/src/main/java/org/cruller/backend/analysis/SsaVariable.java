package org.cruller.backend.analysis;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;

/** Puts a variable with several assignments into SSA form, adding phis where a read needs them. */
public final class SsaVariable {
    private final ControlFlow flow;
    private final Type type;
    private final Map<Block, Value> atEnd = new HashMap<>();
    private final Map<Block, Value> atStart = new HashMap<>();
    private final Deque<Block> unfilled = new ArrayDeque<>();

    public SsaVariable(ControlFlow flow, Type type) {
        this.flow = flow;
        this.type = type;
    }

    /** Records the block's last assignment. All assignments come before the first read. */
    public void assign(Block block, Value value) {
        atEnd.put(block, value);
    }

    /** Gives the variable a value before the function's first instruction, in place of zero. */
    public void initialise(Block entry, Value value) {
        atStart.put(entry, value);
    }

    public Value readAtEnd(Block block) {
        Value assigned = atEnd.get(block);
        return assigned != null ? assigned : readAtStart(block);
    }

    /**
     * The value on entry to the block; zero where nothing was assigned. Every join on the way gets a phi, so run
     * {@code RedundantPhis} afterwards.
     */
    public Value readAtStart(Block block) {
        Value value = find(block);
        while (!unfilled.isEmpty()) {
            Block join = unfilled.pop();
            Instruction phi = (Instruction) requireNonNull(atStart.get(join));
            for (Block predecessor : flow.predecessors(join)) {
                Value assigned = atEnd.get(predecessor);
                phi.addIncoming(predecessor, assigned != null ? assigned : find(predecessor));
            }
        }
        return value;
    }

    private Value find(Block start) {
        List<Block> walked = new ArrayList<>();
        Block block = start;
        Value value = atStart.get(block);
        while (value == null) {
            walked.add(block);
            List<Block> predecessors = flow.predecessors(block);
            if (predecessors.isEmpty()) {
                value = Constant.zero(type);
            } else if (predecessors.size() == 1) {
                block = predecessors.getFirst();
                value = atEnd.getOrDefault(block, atStart.get(block));
            } else {
                Instruction phi = Instruction.phi(type);
                block.instructions().addFirst(phi);
                unfilled.push(block);
                value = phi;
            }
        }
        for (Block passed : walked) {
            atStart.put(passed, value);
        }
        return value;
    }
}

package org.cruller.backend.vectorize;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cruller.backend.analysis.ControlFlow;
import org.cruller.backend.analysis.Loop;
import org.cruller.backend.analysis.Loops;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Function;
import org.jspecify.annotations.Nullable;

/**
 * The order in which a vector visits the blocks: forward edges lead forward, and the blocks of each loop, and those
 * that each block dominates, lie together. Linearization then keeps dominance, so only phis need variables.
 */
public final class Schedule {
    private final ControlFlow flow;
    private final Loops loops;
    private final List<Block> order = new ArrayList<>();
    private final Map<Block, Integer> positions = new HashMap<>();
    private final Map<Block, Block> parents = new HashMap<>();
    private final Map<Block, List<Block>> children = new HashMap<>();

    Schedule(Function function) {
        flow = new ControlFlow(function);
        loops = new Loops(flow);
        for (Block block : flow.blocks()) {
            children.put(block, new ArrayList<>());
            Block parent = flow.immediateDominator(block);
            Loop left = loops.outermostLeft(parent, block);
            parent = left == null ? parent : flow.immediateDominator(left.header());
            if (parent != block) {
                parents.put(block, parent);
                children(parent).add(block);
            }
        }
        Deque<Block> pending = new ArrayDeque<>(List.of(function.entry()));
        while (!pending.isEmpty()) {
            Block block = pending.pop();
            positions.put(block, order.size());
            order.add(block);
            for (Block child : children(block).reversed()) {
                pending.push(child);
            }
        }
    }

    public List<Block> blocks() {
        return order;
    }

    public int position(Block block) {
        return requireNonNull(positions.get(block));
    }

    /** The nearest dominator that lies in no loop that the block is outside of; null for the entry. */
    public @Nullable Block parent(Block block) {
        return parents.get(block);
    }

    /** The blocks whose parent this is. */
    public List<Block> children(Block block) {
        return requireNonNull(children.get(block));
    }

    public List<Block> predecessors(Block block) {
        return flow.predecessors(block);
    }

    public Loops loops() {
        return loops;
    }
}

package org.cruller.backend.analysis;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cruller.backend.ir.Block;
import org.jspecify.annotations.Nullable;

/** The natural loops of a function, and how they nest. */
public final class Loops {
    private final Map<Block, Loop> innermost = new HashMap<>();
    private final List<Loop> all = new ArrayList<>();

    public Loops(ControlFlow flow) {
        for (Block header : flow.blocks().reversed()) {
            Deque<Block> pending = new ArrayDeque<>();
            for (Block predecessor : flow.predecessors(header)) {
                if (flow.dominates(header, predecessor)) {
                    pending.push(predecessor);
                }
            }
            if (!pending.isEmpty()) {
                collect(new Loop(header), pending, flow);
            }
        }
    }

    /** Every loop, each before the one that it lies in. */
    public List<Loop> all() {
        return all;
    }

    /** The innermost loop that holds the block. */
    public @Nullable Loop of(Block block) {
        return innermost.get(block);
    }

    public boolean isHeader(Block block) {
        Loop loop = of(block);
        return loop != null && loop.header() == block;
    }

    public boolean contains(Loop loop, Block block) {
        Loop inner = of(block);
        while (inner != null && inner != loop) {
            inner = inner.parent();
        }
        return inner != null;
    }

    /** The outermost loop that holds {@code from} but not {@code to}. */
    public @Nullable Loop outermostLeft(Block from, Block to) {
        Loop left = null;
        for (Loop loop = of(from); loop != null && !contains(loop, to); loop = loop.parent()) {
            left = loop;
        }
        return left;
    }

    // Walks back from the latches, stepping over the inner loops, which were found first.
    private void collect(Loop loop, Deque<Block> pending, ControlFlow flow) {
        all.add(loop);
        innermost.put(loop.header(), loop);
        while (!pending.isEmpty()) {
            Block block = pending.pop();
            Loop inner = innermost.putIfAbsent(block, loop);
            if (inner == null) {
                pending.addAll(flow.predecessors(block));
                continue;
            }
            for (Loop outer = inner.parent(); outer != null; outer = outer.parent()) {
                inner = outer;
            }
            if (inner != loop) {
                inner.nestIn(loop);
                pending.addAll(flow.predecessors(inner.header()));
            }
        }
    }
}

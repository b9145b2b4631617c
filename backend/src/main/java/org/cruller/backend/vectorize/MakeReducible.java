package org.cruller.backend.vectorize;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.cruller.backend.analysis.ControlFlow;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Builder;
import org.cruller.backend.ir.Comparison;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Type;
import org.jspecify.annotations.Nullable;

/** Gives each cycle that has several entries a single one, which sends control on by a selector. No code is copied. */
final class MakeReducible {
    private MakeReducible() {}

    static void run(Function function) {
        while (true) {
            ControlFlow flow = new ControlFlow(function);
            Block entry = sideEntry(flow);
            if (entry == null) {
                return;
            }
            Set<Block> cycle = cycleThrough(entry, flow);
            List<Block> entries = new ArrayList<>();
            for (Block block : flow.blocks()) {
                if (cycle.contains(block) && !cycle.containsAll(flow.predecessors(block))) {
                    entries.add(block);
                }
            }
            addDispatcher(function, entries, flow);
        }
    }

    // The target of an edge that leads back to a block which does not dominate its source.
    private static @Nullable Block sideEntry(ControlFlow flow) {
        for (Block block : flow.blocks()) {
            for (Block predecessor : flow.predecessors(block)) {
                if (flow.position(predecessor) > flow.position(block) && !flow.dominates(block, predecessor)) {
                    return block;
                }
            }
        }
        return null;
    }

    private static Set<Block> cycleThrough(Block entry, ControlFlow flow) {
        Set<Block> cycle = reachBelowDominator(entry, flow, true);
        cycle.retainAll(reachBelowDominator(entry, flow, false));
        return cycle;
    }

    private static Set<Block> reachBelowDominator(Block start, ControlFlow flow, boolean forwards) {
        Block dominator = flow.immediateDominator(start);
        Set<Block> reached = new HashSet<>();
        Deque<Block> pending = new ArrayDeque<>(List.of(start));
        while (!pending.isEmpty()) {
            Block block = pending.pop();
            if (block != dominator && flow.dominates(dominator, block) && reached.add(block)) {
                pending.addAll(forwards ? block.successors() : flow.predecessors(block));
            }
        }
        return reached;
    }

    private static void addDispatcher(Function function, List<Block> entries, ControlFlow flow) {
        Block dispatcher = function.addBlock();
        Builder builder = new Builder(dispatcher);
        Instruction selector = builder.add(Instruction.phi(Type.I32));
        for (int i = 0; i < entries.size(); i++) {
            for (Block predecessor : flow.predecessors(entries.get(i))) {
                Block edge = Edges.funnel(function, List.of(predecessor), entries.get(i));
                edge.successors().set(0, dispatcher);
                selector.addIncoming(edge, Constant.i32(i));
            }
        }
        for (Block entry : entries) {
            for (Instruction phi : entry.phis()) {
                entry.instructions().removeFirst();
                builder.add(phi);
                for (Block edge : selector.targets()) {
                    if (!phi.targets().contains(edge)) {
                        phi.addIncoming(edge, Constant.zero(phi.type()));
                    }
                }
            }
        }
        for (int i = 0; i < entries.size() - 1; i++) {
            Block others = function.addBlock();
            builder.branch(builder.compare(Comparison.EQ, selector, Constant.i32(i)), entries.get(i), others);
            builder.moveTo(others);
        }
        builder.jump(entries.getLast());
    }
}

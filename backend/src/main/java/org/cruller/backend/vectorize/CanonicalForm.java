package org.cruller.backend.vectorize;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.cruller.backend.analysis.ControlFlow;
import org.cruller.backend.analysis.Loop;
import org.cruller.backend.analysis.Loops;
import org.cruller.backend.analysis.SsaVariable;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Value;
import org.cruller.backend.passes.LowerReturns;

/**
 * Puts control flow in the form that linearization needs. There is one return. Each loop has one entry, a preheader and
 * a latch that only jump to its header, and a block for each way out. Values leave a loop only through phis in those
 * blocks, since lanes leave at different times and each must keep the value that it saw last.
 */
final class CanonicalForm {
    private CanonicalForm() {}

    static void run(Function function) {
        LowerReturns.run(function);
        MakeReducible.run(function);
        addPreheadersAndLatches(function);
        addExitBlocks(function);
        closeLoops(function);
    }

    private static void addPreheadersAndLatches(Function function) {
        ControlFlow flow = new ControlFlow(function);
        for (Loop loop : new Loops(flow).all()) {
            List<Block> entering = new ArrayList<>();
            List<Block> returning = new ArrayList<>();
            for (Block predecessor : flow.predecessors(loop.header())) {
                (flow.dominates(loop.header(), predecessor) ? returning : entering).add(predecessor);
            }
            Edges.funnel(function, entering, loop.header());
            Edges.funnel(function, returning, loop.header());
        }
    }

    private static void addExitBlocks(Function function) {
        ControlFlow flow = new ControlFlow(function);
        Loops loops = new Loops(flow);
        for (Block block : flow.blocks()) {
            for (Block successor : List.copyOf(block.successors())) {
                if (loops.outermostLeft(block, successor) != null) {
                    Edges.funnel(function, List.of(block), successor);
                }
            }
        }
    }

    private static void closeLoops(Function function) {
        ControlFlow flow = new ControlFlow(function);
        Loops loops = new Loops(flow);
        function.blocks().clear();
        function.blocks().addAll(flow.blocks());
        Map<Value, Block> homes = Edges.definingBlocks(function);
        // Inner loops come first, so that the phis which close them are closed in turn.
        Map<Loop, List<Use>> escapes = new HashMap<>();
        Map<Loop, List<Block>> exits = new HashMap<>();
        for (Loop loop : loops.all()) {
            escapes.put(loop, new ArrayList<>());
            exits.put(loop, new ArrayList<>());
        }
        for (Block block : flow.blocks()) {
            for (Instruction user : block.instructions()) {
                for (int i = 0; i < user.operands().size(); i++) {
                    Block home = homes.get(user.operand(i));
                    Loop loop = home == null ? null : loops.of(home);
                    Block place = Edges.blockOfUse(block, user, i);
                    if (loop != null && !loops.contains(loop, place)) {
                        requireNonNull(escapes.get(loop)).add(new Use(place, user, i));
                    }
                }
            }
            for (Block successor : block.successors()) {
                for (Loop loop = loops.of(block);
                        loop != null && !loops.contains(loop, successor);
                        loop = loop.parent()) {
                    requireNonNull(exits.get(loop)).add(successor);
                }
            }
        }
        boolean closedAny = false;
        for (Loop loop : loops.all()) {
            Map<Value, SsaVariable> closed = new HashMap<>();
            for (Use use : requireNonNull(escapes.get(loop))) {
                Value value = use.user().operand(use.operand());
                SsaVariable variable = closed.get(value);
                if (variable == null) {
                    variable = close(value, requireNonNull(homes.get(value)), requireNonNull(exits.get(loop)), flow);
                    closed.put(value, variable);
                }
                use.user().operands().set(use.operand(), variable.readAtEnd(use.place()));
                closedAny = true;
            }
        }
        if (closedAny) {
            removeTrivialJoins(function);
            closeLoops(function);
        }
    }

    private record Use(Block place, Instruction user, int operand) {}

    private static SsaVariable close(Value value, Block home, List<Block> exits, ControlFlow flow) {
        SsaVariable variable = new SsaVariable(flow, value.type());
        for (Block exit : exits) {
            if (flow.dominates(home, exit)) {
                Instruction phi = Instruction.phi(value.type());
                phi.addIncoming(flow.predecessors(exit).getFirst(), value);
                exit.instructions().addFirst(phi);
                variable.assign(exit, phi);
            }
        }
        return variable;
    }

    // Drops the phis that merge a value with itself. Those with a single input close a loop, and stay.
    private static void removeTrivialJoins(Function function) {
        Map<Value, Value> same = new HashMap<>();
        do {
            same.clear();
            for (Block block : function.blocks()) {
                for (Instruction phi : block.phis()) {
                    Set<Value> inputs = new HashSet<>();
                    for (Value input : phi.operands()) {
                        inputs.add(same.getOrDefault(input, input));
                    }
                    inputs.remove(phi);
                    if (phi.operands().size() > 1 && inputs.size() == 1) {
                        same.put(phi, inputs.iterator().next());
                        block.instructions().remove(phi);
                    }
                }
            }
            function.replaceUses(same);
        } while (!same.isEmpty());
    }
}

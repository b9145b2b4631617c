package org.cruller.backend.vectorize;

import java.util.HashMap;
import java.util.Map;
import org.cruller.backend.ir.Function;

/** A kernel's shapes at each number of lanes that is asked for, and the choice between them. */
final class Widths {
    private final Function kernel;
    private final Specialisation facts;
    private final MemoryPlan memory;
    private final Map<Integer, Divergence> known = new HashMap<>();

    /** @param shapes those for that many lanes, which the caller has already */
    Widths(Function kernel, Specialisation facts, MemoryPlan memory, int lanes, Divergence shapes) {
        this.kernel = kernel;
        this.facts = facts;
        this.memory = memory;
        known.put(lanes, shapes);
    }

    Divergence at(int lanes) {
        Divergence shapes = known.get(lanes);
        if (shapes == null) {
            shapes = new Divergence(kernel, new WorkItemSources(facts, memory, lanes, false), lanes);
            known.put(lanes, shapes);
        }
        return shapes;
    }

    int choose(RegisterFile registers) {
        Divergence inOneRegister = at(Math.min(facts.mostLanes(), registers.lanes()));
        // Work-items that cooperate may count on running in step.
        if (facts.mapping() == Mapping.SPAN && IdleLanes.outweighVectors(inOneRegister, registers)) {
            return 1;
        }
        int widest = Math.min(facts.mostLanes(), LaneCount.choose(inOneRegister, memory, registers));
        return new ScatterCost(memory, registers).cheapestWidth(widest, this);
    }
}

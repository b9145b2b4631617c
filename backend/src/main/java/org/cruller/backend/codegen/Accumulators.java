package org.cruller.backend.codegen;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.cruller.backend.analysis.Loop;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;
import org.cruller.backend.vectorize.Divergence;
import org.cruller.backend.vectorize.LinearForm;
import org.cruller.backend.vectorize.Schedule;
import org.cruller.backend.vectorize.Shape;
import org.jspecify.annotations.Nullable;

/**
 * Finds the short vectors that a loop carries from round to round and only combines with others that it loads, as in
 * {@code sum += weight * pixels[i]}. They stay {@link Dense}, and are transposed once, after the loop.
 */
final class Accumulators {
    private static final int LONGEST = 16;

    private final Divergence divergence;
    private final Dense dense;
    private final Map<Value, List<Value>> groupsByPhi = new HashMap<>();

    /** Each step of an accumulator's calculation, by each of its elements. */
    private final Map<Value, List<Value>> steps = new HashMap<>();

    private final Set<Value> written = new HashSet<>();

    Accumulators(Divergence divergence, Dense dense) {
        this.divergence = divergence;
        this.dense = dense;
        Schedule schedule = divergence.linearization().schedule();
        for (Loop loop : schedule.loops().all()) {
            // Where lanes leave at different times, each round would have to give them their results.
            if (divergence.linearization().inheritsMask(loop.header())) {
                Map<List<Value>, Set<List<Value>>> trees = find(
                        loop.header().phis(),
                        schedule.predecessors(loop.header()).getLast());
                if (!trees.isEmpty() && !needsLanes(loop, schedule, trees.values())) {
                    trees.forEach(this::adopt);
                }
            }
        }
    }

    /** The phis that are held as one with this, in memory order; else null. */
    @Nullable
    List<Value> groupOf(Instruction phi) {
        return groupsByPhi.get(phi);
    }

    /** What the group takes when control comes from the block. */
    Operand incoming(List<Value> group, Block from) {
        return dense.inMemoryOrder(inputs(group, from));
    }

    /** The lanes of a value that leaves an accumulator's loop; null for any other. */
    @Nullable
    Operand result(Value value) {
        return steps.containsKey(value) ? dense.columnOf(value) : null;
    }

    /** Begins a block. Only a step that lies in one is held, so that it is there wherever its elements are. */
    void enter() {
        written.clear();
    }

    /** Makes a step as soon as the last of its elements is due. LLVM drops those, if nothing else needs them. */
    void written(Instruction instruction) {
        List<Value> step = steps.get(instruction);
        if (step != null && written.add(instruction) && written.containsAll(step)) {
            dense.hold(step, dense.inMemoryOrder(step));
        }
    }

    /** Each group of phis with the steps that lead to its next value. A short vector's elements keep their order. */
    private Map<List<Value>, Set<List<Value>>> find(List<Instruction> phis, Block latch) {
        Map<List<Value>, Set<List<Value>>> trees = new LinkedHashMap<>();
        for (int first = 0, length; first < phis.size(); first += length) {
            for (length = Math.min(LONGEST, Integer.highestOneBit(phis.size() - first)); length > 1; length /= 2) {
                List<Value> group = List.copyOf(phis.subList(first, first + length));
                Set<List<Value>> tree = new HashSet<>();
                if (isAccumulator(group, latch, tree)) {
                    trees.put(group, tree);
                    break;
                }
            }
        }
        return trees;
    }

    private boolean isAccumulator(List<Value> group, Block latch, Set<List<Value>> tree) {
        Type type = group.getFirst().type();
        for (Value phi : group) {
            if (!phi.type().equals(type)
                    || !isWord(phi)
                    || !divergence.shape(phi).isVarying()) {
                return false;
            }
        }
        return dense.isRegular(inputs(group, latch), tree, leaf -> leaf.equals(group) || isDenseLoad(leaf))
                && tree.stream().anyMatch(this::isDenseLoad);
    }

    /** Whether the loop must transpose some of the elements anyway, for a calculation of another kind. */
    private boolean needsLanes(Loop loop, Schedule schedule, Collection<Set<List<Value>>> trees) {
        Set<Value> elements = new HashSet<>();
        for (Set<List<Value>> tree : trees) {
            for (List<Value> step : tree) {
                if (isOfDistinctLanes(step)) {
                    elements.addAll(step);
                }
            }
        }
        List<Block> blocks = schedule.blocks();
        for (int i = schedule.position(loop.header());
                i < blocks.size() && schedule.loops().contains(loop, blocks.get(i));
                i++) {
            for (Instruction user : blocks.get(i).instructions()) {
                if (user.op().isPure()
                        && !elements.contains(user)
                        && !Collections.disjoint(elements, user.operands())) {
                    return true;
                }
            }
        }
        return false;
    }

    private void adopt(List<Value> group, Set<List<Value>> tree) {
        for (Value phi : group) {
            groupsByPhi.put(phi, group);
        }
        for (List<Value> step : tree) {
            boolean isWorthHolding = step.stream()
                    .allMatch(element ->
                            isWord(element) && divergence.shape(element).isVarying());
            if (isWorthHolding && isOfDistinctLanes(step) && !step.equals(group) && !isDenseLoad(step)) {
                step.forEach(element -> steps.put(element, step));
            }
        }
    }

    private boolean isOfDistinctLanes(List<Value> step) {
        return Set.copyOf(step).size() == step.size() && !step.stream().allMatch(divergence::isUniform);
    }

    /** Whether they lie side by side, and each lane's begin where those of the one before end.  */
    private boolean isDenseLoad(List<Value> elements) {
        LinearForm first = null;
        for (Value element : elements) {
            Value source = element instanceof Instruction part && part.op() == Op.EXTRACT ? part.operand(0) : element;
            if (!(source instanceof Instruction load) || load.op() != Op.LOAD || !isWord(element)) {
                return false;
            }
            Shape shape = divergence.shape(load.operand(1));
            LinearForm form = new LinearForm(load.operand(1));
            first = first == null ? form : first;
            if (shape.isVarying()
                    || shape.stride() != (long) elements.size() * element.type().bytes()
                    || !form.isParallelTo(first)) {
                return false;
            }
        }
        return true;
    }

    /** Narrower elements are cheaper to cut from words. */
    private static boolean isWord(Value element) {
        return element.type().bits() == Integer.SIZE || element.type().bits() == Long.SIZE;
    }

    private static List<Value> inputs(List<Value> group, Block from) {
        List<Value> inputs = new ArrayList<>();
        for (Value phi : group) {
            inputs.add(((Instruction) phi).incoming(from));
        }
        return inputs;
    }
}

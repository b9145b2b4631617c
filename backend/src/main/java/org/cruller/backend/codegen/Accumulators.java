package org.cruller.backend.codegen;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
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
                find(loop.header().phis(), schedule.predecessors(loop.header()).getLast());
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

    /** Makes a step as soon as the last of its elements is due. LLVM drops those, if nothing else needs them. */
    void written(Instruction instruction) {
        List<Value> step = steps.get(instruction);
        if (step != null && written.add(instruction) && written.containsAll(step)) {
            dense.hold(step, dense.inMemoryOrder(step));
        }
    }

    // A short vector's elements keep their order when it is split.
    private void find(List<Instruction> phis, Block latch) {
        for (int first = 0; first < phis.size(); ) {
            int length = Math.min(LONGEST, Integer.highestOneBit(phis.size() - first));
            while (length > 1 && !adopt(List.copyOf(phis.subList(first, first + length)), latch)) {
                length /= 2;
            }
            first += length;
        }
    }

    private boolean adopt(List<Value> group, Block latch) {
        Type type = group.getFirst().type();
        for (Value phi : group) {
            if (!phi.type().equals(type)
                    || type.bits() < Integer.SIZE
                    || !divergence.shape(phi).isVarying()) {
                return false;
            }
        }
        Set<List<Value>> tree = new HashSet<>();
        if (!dense.isRegular(inputs(group, latch), tree, leaf -> leaf.equals(group) || isDenseLoad(leaf))
                || tree.stream().noneMatch(this::isDenseLoad)) {
            return false;
        }
        for (Value phi : group) {
            groupsByPhi.put(phi, group);
        }
        for (List<Value> step : tree) {
            if (isCalculated(step)) {
                step.forEach(element -> steps.put(element, step));
            }
        }
        return true;
    }

    private boolean isCalculated(List<Value> step) {
        for (Value element : step) {
            if (!(element instanceof Instruction instruction)
                    || !instruction.op().isPure()
                    || instruction.op() == Op.EXTRACT
                    || !divergence.shape(element).isVarying()) {
                return false;
            }
        }
        return Set.copyOf(step).size() == step.size();
    }

    /** Whether they lie side by side, and each lane's begin where those of the one before end. Narrow ones are cheaper to cut from words. */
    private boolean isDenseLoad(List<Value> elements) {
        LinearForm first = null;
        for (Value element : elements) {
            Value source = element instanceof Instruction part && part.op() == Op.EXTRACT ? part.operand(0) : element;
            if (!(source instanceof Instruction load)
                    || load.op() != Op.LOAD
                    || element.type().bits() < Integer.SIZE) {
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

    private static List<Value> inputs(List<Value> group, Block from) {
        List<Value> inputs = new ArrayList<>();
        for (Value phi : group) {
            inputs.add(((Instruction) phi).incoming(from));
        }
        return inputs;
    }
}

package org.cruller.backend.vectorize;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.cruller.backend.analysis.Loop;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Detail;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.SourceLine;
import org.cruller.backend.ir.Value;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites a counter that starts apart in each lane and then takes uniform steps, in inner loops and branches too, as
 * its start plus a uniform counter. What is known of the start, such as that it is likely contiguous, then holds in
 * every round.
 */
public final class SplitInductions {
    /** Keeps the time in step with the kernel's size, and the recursion shallow. */
    private static final int MOST_STEPS = 64;

    private final Divergence divergence;
    private final Map<Instruction, Block> homes = new HashMap<>();
    private final Map<Value, Value> replacements = new HashMap<>();

    private SplitInductions(Divergence divergence) {
        this.divergence = divergence;
    }

    /** @param function in canonical form */
    static boolean run(Function function, Divergence divergence) {
        SplitInductions pass = new SplitInductions(divergence);
        Schedule schedule = divergence.linearization().schedule();
        for (Block block : schedule.blocks()) {
            for (Instruction instruction : block.instructions()) {
                pass.homes.put(instruction, block);
            }
        }
        for (Loop loop : schedule.loops().all().reversed()) {
            List<Block> predecessors = schedule.predecessors(loop.header());
            for (Instruction phi : loop.header().phis()) {
                pass.split(phi, predecessors.getFirst(), predecessors.getLast());
            }
        }
        function.replaceInstructions(pass.replacements);
        return !pass.replacements.isEmpty();
    }

    /** What each round adds to a phi of a loop's header, or null if it does something else. */
    public static @Nullable Value stepOf(Instruction phi, Block latch) {
        if (!(phi.incoming(latch) instanceof Instruction sum) || sum.op() != Op.ADD) {
            return null;
        }
        return sum.operand(0) == phi ? sum.operand(1) : sum.operand(1) == phi ? sum.operand(0) : null;
    }

    private void split(Instruction phi, Block preheader, Block latch) {
        if (!homes.containsKey(phi) || replacements.containsKey(phi)) {
            return;
        }
        Value start = phi.incoming(preheader);
        Shape shape = divergence.shape(start);
        boolean gains = shape.isGuarded() || (shape.isVarying() && phi.type().bits() >= Integer.SIZE);
        if (gains && isReachedBySteps(phi.incoming(latch), new HashSet<>(Set.of(phi)))) {
            Instruction counter = counterFor(phi, start);
            counter.addIncoming(preheader, Constant.zero(phi.type()));
            counter.addIncoming(latch, distance(phi.incoming(latch), start, new HashMap<>(Map.of(phi, counter))));
        }
    }

    /** Whether each way to the value starts at one that was seen, and only adds what all lanes share. */
    private boolean isReachedBySteps(Value value, Set<Value> seen) {
        if (!seen.add(value)) {
            return true;
        }
        if (!(value instanceof Instruction instruction) || seen.size() > MOST_STEPS || divergence.isUniform(value)) {
            return false;
        }
        if (instruction.op() == Op.ADD) {
            int step = stepIndex(instruction);
            return divergence.isUniform(instruction.operand(step))
                    && isReachedBySteps(instruction.operand(1 - step), seen);
        }
        if (instruction.op() != Op.PHI
                || replacements.containsKey(instruction)
                || divergence.linearization().mixesLanes(homeOf(instruction))) {
            return false;
        }
        for (Value input : instruction.operands()) {
            if (!isReachedBySteps(input, seen)) {
                return false;
            }
        }
        return true;
    }

    /** How far a value that is reached by steps lies from the start. */
    private Value distance(Value value, Value start, Map<Value, Value> distances) {
        Value known = distances.get(value);
        if (known != null) {
            return known;
        }
        Instruction instruction = (Instruction) value;
        if (instruction.op() == Op.PHI) {
            Instruction counter = counterFor(instruction, start);
            distances.put(value, counter);
            for (Block from : instruction.targets()) {
                counter.addIncoming(from, distance(instruction.incoming(from), start, distances));
            }
            return counter;
        }
        int step = stepIndex(instruction);
        Value before = distance(instruction.operand(1 - step), start, distances);
        // An inner loop's phi may have led back here.
        return distances.computeIfAbsent(value, _ -> {
            List<Instruction> block = homeOf(instruction).instructions();
            Instruction next = sum(before, instruction.operand(step));
            block.add(block.indexOf(instruction), next);
            return next;
        });
    }

    /** A new phi, which with the start stands in for that one. */
    private Instruction counterFor(Instruction phi, Value start) {
        Block block = homeOf(phi);
        Instruction counter = Instruction.phi(phi.type());
        Instruction total = sum(start, counter);
        block.instructions().addFirst(counter);
        block.instructions().add(block.phis().size(), total);
        replacements.put(phi, total);
        return counter;
    }

    private int stepIndex(Instruction sum) {
        return divergence.isUniform(sum.operand(0)) ? 0 : 1;
    }

    private Block homeOf(Instruction instruction) {
        return requireNonNull(homes.get(instruction));
    }

    private static Instruction sum(Value left, Value right) {
        return new Instruction(Op.ADD, left.type(), Detail.NONE, List.of(left, right), SourceLine.UNKNOWN);
    }
}

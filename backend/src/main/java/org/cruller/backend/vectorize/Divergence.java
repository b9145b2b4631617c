package org.cruller.backend.vectorize;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Value;
import org.cruller.backend.ir.WorkItem;
import org.jspecify.annotations.Nullable;

/**
 * The shape of each value of a function in canonical form, and the linearization that goes with them. Each depends on
 * the other, so both start from "all uniform" and get worse until nothing changes.
 */
public final class Divergence {
    /** Says where work-items begin to differ. */
    interface Sources {
        /** The shape of the instruction's result, or null if that follows from its operands. */
        @Nullable
        Shape of(Instruction instruction);

        Range range(WorkItem question);
    }

    private static final int NEAR_BYTES = 16;

    private final Map<Value, Shape> shapes = new HashMap<>();
    private final Sources sources;
    private final int lanes;
    private final Ranges ranges;
    private Linearization linearization;

    Divergence(Function function, Sources sources, int lanes) {
        this.sources = sources;
        this.lanes = lanes;
        Schedule schedule = new Schedule(function);
        ranges = new Ranges(schedule.blocks(), sources);
        Set<Block> divergentBranches = new HashSet<>();
        linearization = new Linearization(schedule, divergentBranches);
        for (boolean changed = lanes > 1; changed; ) {
            changed = false;
            int branches = divergentBranches.size();
            for (Block block : schedule.blocks()) {
                for (Instruction instruction : block.instructions()) {
                    Shape shape = instruction.op() == Op.PHI ? merge(instruction, block) : derive(instruction);
                    Shape old = shapes.put(instruction, shape);
                    changed |= old == null || !old.sameAs(shape);
                }
                if (block.terminator().op() == Op.BRANCH
                        && !isUniform(block.terminator().operand(0))) {
                    divergentBranches.add(block);
                }
            }
            if (divergentBranches.size() > branches) {
                linearization = new Linearization(schedule, divergentBranches);
                changed = true;
            }
        }
    }

    public Shape shape(Value value) {
        return value instanceof Instruction ? shapes.getOrDefault(value, Shape.UNIFORM) : Shape.UNIFORM;
    }

    public boolean isUniform(Value value) {
        return shape(value).isUniform();
    }

    /** Whether the lanes of an access lie neither at one place nor close together. */
    boolean isScattered(Instruction access) {
        Shape shape = shape(access.operand(1));
        return shape.isVarying() || Math.abs(shape.stride()) > NEAR_BYTES;
    }

    /** The values that an integer may have in any lane, active or not. */
    public Range range(Value value) {
        return ranges.of(value);
    }

    public Linearization linearization() {
        return linearization;
    }

    private Shape merge(Instruction phi, Block block) {
        if (linearization.mixesLanes(block)) {
            return Shape.VARYING;
        }
        Shape merged = shapes.get(phi);
        for (Value input : phi.operands()) {
            if (input instanceof Instruction && !shapes.containsKey(input)) {
                continue;
            }
            Shape shape = shape(input);
            if (!shape.isAffine() || (merged != null && !merged.sameAs(shape))) {
                return Shape.VARYING;
            }
            merged = shape;
        }
        return requireNonNull(merged);
    }

    private Shape derive(Instruction instruction) {
        Shape source = sources.of(instruction);
        if (source != null) {
            return source;
        }
        List<Shape> operands = new ArrayList<>(instruction.operands().size());
        boolean uniform = true;
        for (Value operand : instruction.operands()) {
            operands.add(shape(operand));
            uniform &= operands.getLast().isUniform();
        }
        if (instruction.op().isPure()) {
            return ShapeRules.of(instruction, operands, ranges, lanes);
        }
        if (instruction.op() == Op.SHUFFLE) {
            uniform = operands.getFirst().isUniform() || operands.getLast().isUniform();
        }
        return uniform ? Shape.UNIFORM : Shape.VARYING;
    }
}

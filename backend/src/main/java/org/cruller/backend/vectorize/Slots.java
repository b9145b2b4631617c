package org.cruller.backend.vectorize;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cruller.backend.ir.Detail;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.WorkItem;
import org.jspecify.annotations.Nullable;

/** The shapes of the values that cross barriers, and of the continuations that they join. */
public final class Slots implements Divergence.Sources {
    private final Divergence.Sources others;
    private final Map<Integer, Shape> shapes = new HashMap<>();
    private final List<Divergence> continuations = new ArrayList<>();

    Slots(List<Function> parts, Divergence.Sources others, int lanes) {
        this.others = others;
        for (boolean changed = true; changed; ) {
            changed = false;
            continuations.clear();
            for (Function part : parts) {
                Divergence divergence = new Divergence(part, this, lanes);
                continuations.add(divergence);
                for (Instruction instruction : part.instructions()) {
                    changed |= instruction.op() == Op.SAVE
                            && worsen(indexOf(instruction), divergence.shape(instruction.operand(0)));
                }
            }
        }
    }

    /** The slot of a {@code SAVE} or {@code RESTORE}. */
    public static int indexOf(Instruction instruction) {
        return ((Detail.Index) instruction.detail()).index();
    }

    public Shape shape(int slot) {
        return shapes.getOrDefault(slot, Shape.UNIFORM);
    }

    public List<Divergence> continuations() {
        return continuations;
    }

    @Override
    public @Nullable Shape of(Instruction instruction) {
        return instruction.op() == Op.RESTORE ? shape(indexOf(instruction)) : others.of(instruction);
    }

    @Override
    public Range range(WorkItem question) {
        return others.range(question);
    }

    // A slot is saved by an earlier continuation than any that restores it, so its first shape is no change.
    private boolean worsen(int slot, Shape saved) {
        Shape old = shapes.get(slot);
        Shape merged = saved.isAffine() && (old == null || old.sameAs(saved)) ? saved : Shape.VARYING;
        shapes.put(slot, merged);
        return old != null && !old.sameAs(merged);
    }
}

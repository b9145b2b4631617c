package org.cruller.backend.passes;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Detail;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;
import org.jspecify.annotations.Nullable;

/** How a pointer is derived, by offsets and choices alone, from its origins. Null may be one of them. */
final class Derivation {
    /** Each question copies the derivation, so a long one is left to the run time. */
    private static final int MOST_STEPS = 64;

    private final Value pointer;
    private final Set<Instruction> steps = new LinkedHashSet<>();
    private final Set<Value> origins = new LinkedHashSet<>();

    private Derivation(Value pointer) {
        this.pointer = pointer;
    }

    /** Null if the pointer may have come from an integer. */
    static @Nullable Derivation of(Value pointer) {
        Derivation traced = new Derivation(pointer);
        for (Deque<Value> pending = new ArrayDeque<>(List.of(pointer)); !pending.isEmpty(); ) {
            Value value = pending.pop();
            if (!(value.type() instanceof Type.Pointer)) {
                continue;
            }
            if (isFromInteger(value) || traced.steps.size() > MOST_STEPS) {
                return null;
            }
            if (!(value instanceof Instruction step && isStep(step))) {
                traced.origins.add(value);
            } else if (traced.steps.add(step)) {
                pending.addAll(step.operands());
            }
        }
        return traced;
    }

    Set<Value> origins() {
        return origins;
    }

    /** The answer that is given for the pointer's origin, found by the same choices as the pointer itself. */
    Value choose(Map<Value, Value> answers, Type type, Insertions insertions) {
        Map<Value, Value> known = new HashMap<>(answers);
        List<Instruction> choices = new ArrayList<>();
        for (Instruction step : steps) {
            if (step.op() == Op.PHI || step.op() == Op.SELECT) {
                choices.add(copy(step, type, insertions));
                known.put(step, choices.getLast());
            }
        }
        for (Instruction choice : choices) {
            for (int i = choice.op() == Op.SELECT ? 1 : 0; i < choice.operands().size(); i++) {
                choice.operands().set(i, answer(choice.operand(i), known));
            }
        }
        return answer(pointer, known);
    }

    /** A pointer that has no other origins than those and null, and equals this one whenever it came from one of them. */
    Value limitedTo(Set<Value> wanted, Insertions insertions) {
        Set<Value> leading = leadingTo(wanted);
        Map<Value, Value> parts = new HashMap<>();
        for (Value origin : origins) {
            parts.put(origin, wanted.contains(origin) ? origin : Constant.zero(origin.type()));
        }
        for (Instruction step : steps) {
            parts.put(step, copy(step, step.type(), insertions));
        }
        for (Instruction step : steps) {
            List<Value> operands = ((Instruction) requireNonNull(parts.get(step))).operands();
            for (int i = 0; i < operands.size(); i++) {
                // A choice between what is wanted and what is not is none, and what remains may be a row of neighbours.
                boolean isMoot = step.op() == Op.SELECT && i > 0 && !leading.contains(step.operand(i));
                Value operand = step.operand(isMoot ? 3 - i : i);
                operands.set(i, parts.getOrDefault(operand, operand));
            }
        }
        return requireNonNull(parts.get(pointer));
    }

    private Set<Value> leadingTo(Set<Value> wanted) {
        Set<Value> leading = new HashSet<>(wanted);
        for (boolean grew = true; grew; ) {
            grew = false;
            for (Instruction step : steps) {
                grew |= !Collections.disjoint(leading, step.operands()) && leading.add(step);
            }
        }
        return leading;
    }

    private static Value answer(Value pointer, Map<Value, Value> known) {
        Value origin = pointer;
        while (!known.containsKey(origin)) {
            origin = ((Instruction) origin).operand(0);
        }
        return requireNonNull(known.get(origin));
    }

    private static Instruction copy(Instruction step, Type type, Insertions insertions) {
        Instruction copy = new Instruction(step.op(), type, Detail.NONE, step.operands(), step.source());
        copy.targets().addAll(step.targets());
        return insertions.after(step, copy);
    }

    private static boolean isStep(Instruction pointer) {
        return pointer.op() == Op.OFFSET
                || pointer.op() == Op.BITCAST
                || pointer.op() == Op.PHI
                || pointer.op() == Op.SELECT;
    }

    private static boolean isFromInteger(Value pointer) {
        return switch (pointer) {
            case Constant address -> address.bits() != 0;
            case Instruction made
            when made.op() == Op.BITCAST -> !(made.operand(0).type() instanceof Type.Pointer);
            case Instruction made -> made.op() == Op.OFFSET && made.operand(0) instanceof Constant;
            default -> false;
        };
    }
}

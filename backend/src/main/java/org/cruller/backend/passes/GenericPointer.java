package org.cruller.backend.passes;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.cruller.backend.ir.AddressSpace;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Detail;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;
import org.jspecify.annotations.Nullable;

/** A pointer that is derived, by offsets and choices alone, from pointers into known address spaces and from null. */
final class GenericPointer {
    /** Each question copies the derivation, so a long one is left to the run time. */
    private static final int MOST_STEPS = 64;

    private final Value pointer;
    private final Set<Instruction> steps = new LinkedHashSet<>();
    private final Set<AddressSpace> spaces = EnumSet.noneOf(AddressSpace.class);

    private GenericPointer(Value pointer) {
        this.pointer = pointer;
    }

    /** Null if the pointer may have come from an integer, or as a generic one from memory. */
    static @Nullable GenericPointer trace(Value pointer) {
        GenericPointer traced = new GenericPointer(pointer);
        for (Deque<Value> pending = new ArrayDeque<>(List.of(pointer)); !pending.isEmpty(); ) {
            Value value = pending.pop();
            if (!(value.type() instanceof Type.Pointer type) || value.equals(Constant.zero(type))) {
                continue;
            }
            if (value instanceof Instruction step && isStep(step)) {
                if (traced.steps.size() > MOST_STEPS) {
                    return null;
                } else if (traced.steps.add(step)) {
                    pending.addAll(step.operands());
                }
            } else if (value instanceof Constant || (value instanceof Instruction made && made.op() == Op.BITCAST)) {
                return null;
            } else {
                traced.spaces.add(type.space());
            }
        }
        boolean known = !traced.spaces.contains(AddressSpace.GENERIC) && !traced.spaces.contains(AddressSpace.CONSTANT);
        return known ? traced : null;
    }

    static Constant windowOf(AddressSpace space) {
        return Constant.i64(
                space == AddressSpace.LOCAL
                        ? AddressSpace.LOCAL_WINDOW
                        : space == AddressSpace.PRIVATE ? AddressSpace.PRIVATE_WINDOW : 0);
    }

    Set<AddressSpace> spaces() {
        return spaces;
    }

    /**
     * The window that the pointer lies in, computed by the same choices as the pointer itself.
     *
     * @param beside gains, for each step, the instructions that must follow it
     */
    Value window(Map<Instruction, List<Instruction>> beside) {
        Map<Value, Value> windows = new HashMap<>();
        for (Instruction step : steps) {
            if (step.op() == Op.PHI || step.op() == Op.SELECT) {
                windows.put(step, copy(step, Type.I64, beside));
            }
        }
        for (Value copy : windows.values()) {
            List<Value> operands = ((Instruction) copy).operands();
            for (int i = 0; i < operands.size(); i++) {
                operands.set(i, windowOf(operands.get(i), windows));
            }
        }
        return windowOf(pointer, windows);
    }

    /** A pointer that has origins in that space alone, and equals this one whenever this lies there or is null. */
    Value within(AddressSpace space, Map<Instruction, List<Instruction>> beside) {
        Map<Value, Value> parts = new HashMap<>();
        for (Instruction step : steps) {
            parts.put(step, copy(step, step.type(), beside));
        }
        for (Value part : parts.values()) {
            List<Value> operands = ((Instruction) part).operands();
            // A choice between this space and another is no choice, and what remains may be a vector of neighbours.
            for (int i = 1; ((Instruction) part).op() == Op.SELECT && i <= 2; i++) {
                if (isElsewhere(operands.get(i), space)) {
                    operands.set(i, operands.get(3 - i));
                }
            }
            for (int i = 0; i < operands.size(); i++) {
                Value operand = operands.get(i);
                operands.set(
                        i,
                        parts.getOrDefault(
                                operand, isElsewhere(operand, space) ? Constant.zero(operand.type()) : operand));
            }
        }
        return requireNonNull(parts.get(pointer));
    }

    private Value windowOf(Value operand, Map<Value, Value> windows) {
        Value origin = operand;
        while (origin instanceof Instruction step && steps.contains(step) && !windows.containsKey(step)) {
            origin = step.operand(0);
        }
        if (!(origin.type() instanceof Type.Pointer type)) {
            return operand;
        }
        return windows.getOrDefault(origin, windowOf(origin instanceof Constant ? AddressSpace.GLOBAL : type.space()));
    }

    private boolean isElsewhere(Value operand, AddressSpace space) {
        Value origin = operand;
        while (origin instanceof Instruction step && steps.contains(step)) {
            if (step.op() == Op.PHI || step.op() == Op.SELECT) {
                return false;
            }
            origin = step.operand(0);
        }
        return !(origin instanceof Constant) && origin.type() instanceof Type.Pointer type && type.space() != space;
    }

    private static Instruction copy(Instruction step, Type type, Map<Instruction, List<Instruction>> beside) {
        Instruction copy = new Instruction(step.op(), type, Detail.NONE, step.operands(), step.source());
        copy.targets().addAll(step.targets());
        beside.putIfAbsent(step, new ArrayList<>());
        requireNonNull(beside.get(step)).add(copy);
        return copy;
    }

    private static boolean isStep(Instruction pointer) {
        return switch (pointer.op()) {
            case OFFSET, PHI, SELECT -> true;
            case BITCAST -> pointer.operand(0).type() instanceof Type.Pointer;
            default -> false;
        };
    }
}

package org.cruller.backend.passes;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.cruller.backend.ir.AddressSpace;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;

/**
 * Answers {@code to_global} and its like where all the origins of a generic pointer lie in one address space. They ask
 * for the window of its address, and a pointer whose address is taken is slower to use.
 */
public final class ResolveWindows {
    private ResolveWindows() {}

    public static boolean run(Function function) {
        Map<Value, Value> windows = new HashMap<>();
        for (Instruction mask : function.instructions()) {
            if (mask.op() == Op.AND
                    && mask.operand(1).equals(Constant.i64(-AddressSpace.LOCAL_WINDOW))
                    && mask.operand(0) instanceof Instruction address
                    && address.op() == Op.BITCAST
                    && address.operand(0).type() instanceof Type.Pointer) {
                Set<AddressSpace> spaces = origins(address.operand(0));
                if (spaces.size() == 1) {
                    switch (spaces.iterator().next()) {
                        case GLOBAL -> windows.put(mask, Constant.i64(0));
                        case LOCAL -> windows.put(mask, Constant.i64(AddressSpace.LOCAL_WINDOW));
                        case PRIVATE -> windows.put(mask, Constant.i64(AddressSpace.PRIVATE_WINDOW));
                        case CONSTANT, GENERIC -> {}
                    }
                }
            }
        }
        function.replaceInstructions(windows);
        return !windows.isEmpty();
    }

    /** Holds {@code GENERIC} if the pointer may have come from memory, from an integer or from a constant. */
    private static Set<AddressSpace> origins(Value pointer) {
        Set<AddressSpace> spaces = EnumSet.noneOf(AddressSpace.class);
        Set<Value> seen = new HashSet<>();
        for (Deque<Value> pending = new ArrayDeque<>(List.of(pointer)); !pending.isEmpty(); ) {
            Value value = pending.pop();
            if (!seen.add(value) || !(value.type() instanceof Type.Pointer type)) {
                continue;
            }
            if (value instanceof Instruction step && isDerived(step)) {
                pending.addAll(step.operands());
            } else {
                boolean isObject =
                        !(value instanceof Constant || (value instanceof Instruction made && made.op() == Op.BITCAST));
                spaces.add(isObject ? type.space() : AddressSpace.GENERIC);
            }
        }
        return spaces;
    }

    private static boolean isDerived(Instruction pointer) {
        return switch (pointer.op()) {
            case OFFSET, PHI, SELECT -> true;
            case BITCAST -> pointer.operand(0).type() instanceof Type.Pointer;
            default -> false;
        };
    }
}

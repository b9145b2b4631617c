package org.cruller.backend.vectorize;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Detail;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Global;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Parameter;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;
import org.jspecify.annotations.Nullable;

/** Traces each pointer to the argument or variable that it was derived from. */
final class PointerOrigins {
    /** Where a pointer that was traced to no one object may lead. */
    enum Space {
        LOCAL,
        /** The private variables whose addresses are taken. */
        STACK,
        ANYWHERE
    }

    /** A traced pointer's origin is a {@code Value}; any other has a {@link Space}. */
    private final Map<Value, Object> origins = new HashMap<>();

    private final Set<Value> escaping = new HashSet<>();

    PointerOrigins(Function function) {
        List<Instruction> instructions = function.instructions();
        do {
            origins.clear();
            boolean changed = true;
            while (changed) {
                changed = false;
                for (Instruction instruction : instructions) {
                    Object origin = instruction.type() instanceof Type.Pointer ? derive(instruction) : null;
                    changed |= origin != null && origins.put(instruction, origin) != origin;
                }
            }
        } while (findEscapes(instructions));
    }

    /** The object that the pointer points into, or null if it was traced to none. */
    @Nullable
    Value root(Value pointer) {
        return origin(pointer) instanceof Value root ? root : null;
    }

    /** Where a pointer with no root may lead. */
    Space space(Value pointer) {
        return widen(origin(pointer));
    }

    // Null for a constant, or what was made of constants alone: merged with any pointer, that takes its origin.
    private @Nullable Object origin(Value pointer) {
        return switch (pointer) {
            case Instruction _ -> origins.get(pointer);
            case Constant _ -> null;
            case Global _, Parameter _ -> pointer;
        };
    }

    private @Nullable Object derive(Instruction instruction) {
        return switch (instruction.op()) {
            case ALLOCATE -> escaping.contains(instruction) ? Space.STACK : instruction;
            case SURFACE -> instruction;
            case OFFSET, BITCAST, SELECT, PHI -> {
                Object merged = origins.get(instruction);
                for (Value operand : instruction.operands()) {
                    if (operand.type() instanceof Type.Pointer) {
                        merged = merge(merged, origin(operand));
                    } else if (instruction.op() == Op.BITCAST) {
                        merged = declaredSpace(instruction);
                    }
                }
                yield merged;
            }
            default -> declaredSpace(instruction);
        };
    }

    private static @Nullable Object merge(@Nullable Object left, @Nullable Object right) {
        if (left == null || right == null || left == right) {
            return left == null ? right : left;
        }
        return widen(left) == widen(right) ? widen(left) : Space.ANYWHERE;
    }

    private static Space widen(@Nullable Object origin) {
        return switch (origin) {
            case Space space -> space;
            case Value root -> declaredSpace(root);
            case null, default -> Space.ANYWHERE;
        };
    }

    private static Space declaredSpace(Value pointer) {
        return switch (((Type.Pointer) pointer.type()).space()) {
            case LOCAL -> Space.LOCAL;
            case PRIVATE -> Space.STACK;
            case GLOBAL, CONSTANT, GENERIC -> Space.ANYWHERE;
        };
    }

    // An interleaved variable has no address that could be stored or compared, and no room for a misaligned access.
    private boolean findEscapes(List<Instruction> instructions) {
        boolean found = false;
        for (Instruction user : instructions) {
            for (int i = 0; i < user.operands().size(); i++) {
                if (root(user.operand(i)) instanceof Instruction root
                        && root.op() == Op.ALLOCATE
                        && !staysTraced(user, i, root)) {
                    found |= escaping.add(root);
                }
            }
        }
        return found;
    }

    private boolean staysTraced(Instruction user, int operand, Value root) {
        return switch (user.op()) {
            case LOAD, STORE ->
                operand == 0
                        && ((Detail.Access) user.detail()).alignment()
                                >= accessedType(user).bytes();
            case COMPARE -> root(user.operand(1 - operand)) == root;
            case OFFSET, BITCAST, PHI, SELECT -> root(user) == root && !hasConstantPointer(user);
            default -> false;
        };
    }

    private static boolean hasConstantPointer(Instruction user) {
        for (Value operand : user.operands()) {
            if (operand instanceof Constant && operand.type() instanceof Type.Pointer) {
                return true;
            }
        }
        return false;
    }

    /** The type of one element of a load or store. */
    static Type accessedType(Instruction access) {
        return access.op() == Op.STORE
                ? access.operands().getLast().type()
                : access.type().element();
    }
}

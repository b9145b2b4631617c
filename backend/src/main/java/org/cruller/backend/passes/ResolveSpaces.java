package org.cruller.backend.passes;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.cruller.backend.ir.AddressSpace;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Builder;
import org.cruller.backend.ir.Comparison;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Detail;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;
import org.jspecify.annotations.Nullable;

/**
 * Makes named pointers of the generic ones that can be traced. {@code to_global} and its like no longer need the address,
 * and an access that may lead to several spaces becomes a branch between one access for each.
 */
public final class ResolveSpaces implements Inliner.Callees {
    private final Insertions insertions = new Insertions();
    private final Map<Value, Value> replacements = new HashMap<>();
    private final Map<Instruction, Function> branches = new HashMap<>();

    private ResolveSpaces() {}

    public static boolean run(Function function) {
        List<Instruction> instructions = function.instructions();
        for (Instruction instruction : instructions) {
            if (instruction.type().equals(Type.GENERIC_POINTER)) {
                return FlattenPointerChoices.run(function)
                        || UnrollPointerTables.run(function)
                        || new ResolveSpaces().resolve(function, instructions);
            }
        }
        return false;
    }

    @Override
    public @Nullable Function resolve(Instruction call) {
        return branches.get(call);
    }

    private boolean resolve(Function function, List<Instruction> instructions) {
        for (Instruction instruction : instructions) {
            if (instruction.op().isAccess()) {
                split(instruction);
            } else if (instruction.op() == Op.AND
                    && instruction.operand(1).equals(Constant.i64(-AddressSpace.LOCAL_WINDOW))
                    && instruction.operand(0) instanceof Instruction address
                    && address.op() == Op.BITCAST
                    && address.operand(0).type() instanceof Type.Pointer) {
                Derivation pointer = trace(address.operand(0));
                if (pointer != null) {
                    replacements.put(instruction, window(pointer));
                }
            }
        }
        insertions.applyTo(function);
        function.replaceInstructions(replacements);
        Inliner.run(function, this);
        return !replacements.isEmpty();
    }

    /** Replaces the access by a call that takes the window, a pointer for each space, and the access's values. */
    private void split(Instruction access) {
        Derivation pointer = trace(access.operand(0));
        if (pointer == null) {
            return;
        }
        Map<AddressSpace, Set<Value>> origins = originsBySpace(pointer);
        if (origins.size() < 2) {
            return;
        }
        List<Value> arguments = new ArrayList<>(List.of(window(pointer)));
        for (Set<Value> inOneSpace : origins.values()) {
            arguments.add(pointer.limitedTo(inOneSpace, insertions));
        }
        arguments.addAll(access.operands().subList(1, access.operands().size()));
        Function branch = branch(access, List.copyOf(origins.keySet()), arguments);
        Instruction call =
                new Instruction(Op.CALL, access.type(), new Detail.Name(branch.name()), arguments, access.source());
        // A load of a named pointer is an origin of others, but never a step, so nothing else follows it.
        insertions.after(access, call);
        replacements.put(access, call);
        branches.put(call, branch);
    }

    /** Null unless each origin is in a space that has a window. */
    private static @Nullable Derivation trace(Value pointer) {
        Derivation derivation = Derivation.of(pointer);
        for (Value origin : derivation == null ? Set.<Value>of() : derivation.origins()) {
            if (spaceOf(origin) == AddressSpace.GENERIC || spaceOf(origin) == AddressSpace.CONSTANT) {
                return null;
            }
        }
        return derivation;
    }

    private static Map<AddressSpace, Set<Value>> originsBySpace(Derivation pointer) {
        Map<AddressSpace, Set<Value>> origins = new EnumMap<>(AddressSpace.class);
        Set<Value> nulls = new HashSet<>();
        for (Value origin : pointer.origins()) {
            Set<Value> fellows =
                    origin instanceof Constant ? nulls : origins.computeIfAbsent(spaceOf(origin), _ -> new HashSet<>());
            fellows.add(origin);
        }
        // Null lies in the global window, and with no branch for that it ends in the last one.
        origins.getOrDefault(AddressSpace.GLOBAL, origins.getOrDefault(AddressSpace.LOCAL, nulls))
                .addAll(Set.copyOf(nulls));
        return origins;
    }

    private Value window(Derivation pointer) {
        Map<Value, Value> windows = new HashMap<>();
        for (Value origin : pointer.origins()) {
            windows.put(origin, windowOf(spaceOf(origin)));
        }
        return pointer.choose(windows, Type.I64, insertions);
    }

    private static AddressSpace spaceOf(Value origin) {
        return origin instanceof Constant ? AddressSpace.GLOBAL : ((Type.Pointer) origin.type()).space();
    }

    private static Constant windowOf(AddressSpace space) {
        return Constant.i64(
                switch (space) {
                    case LOCAL -> AddressSpace.LOCAL_WINDOW;
                    case PRIVATE -> AddressSpace.PRIVATE_WINDOW;
                    default -> 0;
                });
    }

    private static Function branch(Instruction access, List<AddressSpace> spaces, List<Value> arguments) {
        List<Type> types = new ArrayList<>();
        for (Value argument : arguments) {
            types.add(argument.type());
        }
        Function branch = new Function("access", access.type(), types);
        Builder builder = new Builder(branch.addBlock());
        for (int i = 0; i < spaces.size(); i++) {
            Block otherwise = i + 1 < spaces.size() ? branch.addBlock() : null;
            if (otherwise != null) {
                Block here = branch.addBlock();
                builder.branch(
                        builder.compare(Comparison.EQ, branch.parameters().getFirst(), windowOf(spaces.get(i))),
                        here,
                        otherwise);
                builder.moveTo(here);
            }
            List<Value> operands = new ArrayList<>(List.of(branch.parameters().get(1 + i)));
            operands.addAll(branch.parameters().subList(1 + spaces.size(), types.size()));
            Value result = builder.emit(access.op(), access.type(), access.detail(), operands);
            builder.emit(Op.RETURN, Type.VOID, Detail.NONE, access.op() == Op.STORE ? List.of() : List.of(result));
            if (otherwise != null) {
                builder.moveTo(otherwise);
            }
        }
        return branch;
    }
}

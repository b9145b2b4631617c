package org.cruller.backend.passes;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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
    private final Map<Instruction, List<Instruction>> beside = new HashMap<>();
    private final Map<Value, Value> replacements = new HashMap<>();
    private final Map<Instruction, Function> branches = new HashMap<>();

    private ResolveSpaces() {}

    public static boolean run(Function function) {
        List<Instruction> instructions = function.instructions();
        for (Instruction instruction : instructions) {
            if (instruction.type() instanceof Type.Pointer pointer && pointer.space() == AddressSpace.GENERIC) {
                return new ResolveSpaces().resolve(function, instructions);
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
                GenericPointer pointer = GenericPointer.trace(address.operand(0));
                if (pointer != null) {
                    replacements.put(instruction, pointer.window(beside));
                }
            }
        }
        for (Block block : function.blocks()) {
            List<Instruction> old = List.copyOf(block.instructions());
            block.instructions().clear();
            for (Instruction instruction : old) {
                block.instructions().add(instruction);
                block.instructions().addAll(beside.getOrDefault(instruction, List.of()));
            }
        }
        function.replaceInstructions(replacements);
        Inliner.run(function, this);
        return !replacements.isEmpty();
    }

    /** Replaces the access by a call that takes the window, a pointer for each space, and the access's values. */
    private void split(Instruction access) {
        GenericPointer pointer = GenericPointer.trace(access.operand(0));
        if (pointer == null || pointer.spaces().size() < 2) {
            return;
        }
        List<Value> arguments = new ArrayList<>(List.of(pointer.window(beside)));
        for (AddressSpace space : pointer.spaces()) {
            arguments.add(pointer.within(space, beside));
        }
        arguments.addAll(access.operands().subList(1, access.operands().size()));
        Function branch = branch(access, List.copyOf(pointer.spaces()), arguments);
        Instruction call =
                new Instruction(Op.CALL, access.type(), new Detail.Name(branch.name()), arguments, access.source());
        // A load of a named pointer is an origin of others, but never a step, so nothing else follows it.
        beside.put(access, List.of(call));
        replacements.put(access, call);
        branches.put(call, branch);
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
                        builder.compare(
                                Comparison.EQ, branch.parameters().getFirst(), GenericPointer.windowOf(spaces.get(i))),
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

package org.cruller.backend.passes;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.cruller.backend.analysis.ControlFlow;
import org.cruller.backend.analysis.SsaVariable;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Builder;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Detail;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;
import org.cruller.backend.passes.PrivateVariable.Slice;

/**
 * Turns private variables that are only loaded and stored, at constant offsets, into SSA values. What was never stored
 * is zero. It needs {@link Scalarize} both before and after it.
 */
public final class PromoteAllocations {
    private record Address(PrivateVariable variable, long offset) {}

    /** Stands for a slice's value on entry to a block, until all assignments are known. */
    private record Incoming(Value standIn, Slice slice, Block block) {}

    private final ControlFlow flow;
    private final Map<Value, Address> addresses = new HashMap<>();
    private final Map<Value, Value> replacements = new HashMap<>();
    private final List<Incoming> incoming = new ArrayList<>();
    // The values of the slices so far in the block that is being rewritten.
    private final Map<SsaVariable, Value> current = new HashMap<>();

    private PromoteAllocations(Function function) {
        flow = new ControlFlow(function);
    }

    public static boolean run(Function function) {
        return run(function, false);
    }

    /** With {@code keepsUndefined}, a number that was never stored is {@code UNDEFINED}. */
    public static boolean run(Function function, boolean keepsUndefined) {
        PromoteAllocations pass = new PromoteAllocations(function);
        pass.findAddresses();
        pass.findAccesses(function);
        boolean any = false;
        for (Instruction instruction : function.entry().instructions()) {
            any |= pass.isPromoted(instruction);
        }
        if (any) {
            SimplifyControlFlow.dropUnreachable(function);
            pass.promote(function, keepsUndefined);
        }
        return any;
    }

    private void findAddresses() {
        for (Block block : flow.blocks()) {
            for (Instruction instruction : block.instructions()) {
                if (instruction.detail() instanceof Detail.Allocation memory) {
                    addresses.put(instruction, new Address(new PrivateVariable(memory.size()), 0));
                } else if (instruction.op() == Op.OFFSET && instruction.operand(1) instanceof Constant distance) {
                    derive(instruction, distance.bits());
                } else if (instruction.op() == Op.BITCAST && instruction.type() instanceof Type.Pointer) {
                    derive(instruction, 0);
                }
            }
        }
    }

    private void derive(Instruction instruction, long distance) {
        Address base = addresses.get(instruction.operand(0));
        if (base != null) {
            addresses.put(instruction, new Address(base.variable(), base.offset() + distance));
        }
    }

    private void findAccesses(Function function) {
        for (Instruction user : function.instructions()) {
            for (int i = 0; i < user.operands().size(); i++) {
                Address address = addresses.get(user.operand(i));
                if (address == null || addresses.containsKey(user)) {
                    continue;
                }
                if (i == 0 && user.detail() instanceof Detail.Access access && !access.isVolatile()) {
                    Type type = accessed(user);
                    address.variable().access(address.offset(), type.element(), type.length());
                } else {
                    address.variable().pin();
                }
            }
        }
    }

    private static Type accessed(Instruction access) {
        return access.op() == Op.LOAD
                ? access.type()
                : new Type.Vector(access.operand(1).type(), access.operands().size() - 1);
    }

    private boolean isPromoted(Value value) {
        Address address = addresses.get(value);
        return address != null && !address.variable().isPinned();
    }

    private void promote(Function function, boolean keepsUndefined) {
        for (Block block : flow.blocks()) {
            List<Instruction> originals = new ArrayList<>(block.instructions());
            block.instructions().clear();
            current.clear();
            Builder builder = new Builder(block);
            for (Instruction instruction : originals) {
                builder.at(instruction.source());
                if (instruction.op() == Op.LOAD && isPromoted(instruction.operand(0))) {
                    replacements.put(instruction, load(builder, instruction));
                } else if (instruction.op() == Op.STORE && isPromoted(instruction.operand(0))) {
                    store(builder, instruction);
                } else if (!isPromoted(instruction)) {
                    builder.add(instruction);
                }
            }
        }
        if (keepsUndefined) {
            startUndefined(function.entry());
        }
        for (Incoming value : incoming) {
            replacements.put(value.standIn(), value.slice().variable().readAtStart(value.block()));
        }
        function.replaceUses(replacements);
    }

    // A pointer stays null, which keeps it traceable and makes an access through it a fault.
    private void startUndefined(Block entry) {
        Builder builder = new Builder(new Block());
        Set<SsaVariable> started = new HashSet<>();
        for (Incoming value : incoming) {
            Slice slice = value.slice();
            if (!(slice.type() instanceof Type.Pointer) && started.add(slice.variable())) {
                slice.variable().initialise(entry, builder.emit(Op.UNDEFINED, slice.type()));
            }
        }
        entry.instructions().addAll(0, builder.block().instructions());
    }

    private List<Slice> slices(Instruction access) {
        Address address = requireNonNull(addresses.get(access.operand(0)));
        return address.variable()
                .slices(flow, address.offset(), accessed(access).bytes());
    }

    private Value load(Builder builder, Instruction load) {
        List<Value> parts = new ArrayList<>();
        for (Slice slice : slices(load)) {
            Value value = current.get(slice.variable());
            if (value == null) {
                value = Instruction.phi(slice.type());
                current.put(slice.variable(), value);
                incoming.add(new Incoming(value, slice, builder.block()));
            }
            parts.add(value);
        }
        List<Value> elements = new BitString(builder, parts).readElements(load.type());
        return load.type() instanceof Type.Vector
                ? builder.emit(Op.BUILD, load.type(), Detail.NONE, elements)
                : elements.getFirst();
    }

    private void store(Builder builder, Instruction store) {
        BitString stored = new BitString(
                builder, store.operands().subList(1, store.operands().size()));
        int position = 0;
        for (Slice slice : slices(store)) {
            Value value = stored.read(position, slice.type());
            current.put(slice.variable(), value);
            slice.variable().assign(builder.block(), value);
            position += slice.type().bits();
        }
    }
}

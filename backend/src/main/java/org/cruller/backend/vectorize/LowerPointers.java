package org.cruller.backend.vectorize;

import static java.util.Objects.requireNonNull;
import static org.cruller.backend.ir.Type.I32;
import static org.cruller.backend.ir.Type.I64;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cruller.backend.abi.KernelParameter;
import org.cruller.backend.analysis.ControlFlow;
import org.cruller.backend.ir.AddressSpace;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Builder;
import org.cruller.backend.ir.Comparison;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Detail;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.IrException;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Parameter;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;
import org.cruller.backend.passes.Rewriter;
import org.jspecify.annotations.Nullable;

/**
 * Replaces each pointer by an i64: its offset in the object that it was traced to, or else its address. Afterwards the
 * operands of a load, store or atomic begin with a region's index and an offset in that region, and the operand of
 * {@code IMAGE_INFO} is a binding table index.
 */
final class LowerPointers {
    private final Function kernel;
    private final PointerOrigins origins;
    private final RegionTable regions;
    private final Map<Value, Value> integers = new HashMap<>();
    private final Map<Value, List<Value>> elements = new HashMap<>();
    private final List<Instruction> phis = new ArrayList<>();

    private LowerPointers(Function kernel) {
        this.kernel = kernel;
        origins = new PointerOrigins(kernel);
        regions = new RegionTable(kernel, origins);
    }

    static MemoryPlan run(Function kernel, boolean interiorPointers) {
        return new LowerPointers(kernel).lower(interiorPointers);
    }

    private MemoryPlan lower(boolean interiorPointers) {
        List<Block> order = new ControlFlow(kernel).blocks();
        kernel.blocks().clear();
        kernel.blocks().addAll(order);
        Builder start = new Builder(new Block());
        for (Parameter parameter : kernel.parameters()) {
            KernelParameter.Kind kind =
                    kernel.kernel().parameters().get(parameter.index()).kind();
            if (interiorPointers && (kind == KernelParameter.Kind.GLOBAL || kind == KernelParameter.Kind.CONSTANT)) {
                integers.put(
                        parameter, start.apply(Op.SUB, start.bitcast(parameter, I64), addressOf(parameter, start)));
            }
        }
        Map<Value, Value> replacements = new HashMap<>();
        Rewriter.rewrite(kernel, replacements, this::replace);
        phis.forEach(this::fill);
        kernel.replaceUses(replacements);
        kernel.entry().instructions().addAll(0, start.block().instructions());
        return regions.plan();
    }

    private @Nullable Value replace(Instruction instruction, Builder builder) {
        Value lowered = translate(instruction, builder);
        if (instruction.type() instanceof Type.Pointer) {
            integers.put(instruction, requireNonNull(lowered));
        }
        return lowered;
    }

    private @Nullable Value translate(Instruction instruction, Builder builder) {
        List<Value> operands = instruction.operands();
        boolean makesPointer = instruction.type() instanceof Type.Pointer;
        boolean takesPointer = !operands.isEmpty() && operands.getFirst().type() instanceof Type.Pointer;
        Value root = makesPointer ? origins.root(instruction) : null;
        return switch (instruction.op()) {
            case ALLOCATE, SURFACE -> Constant.i64(root == null ? regions.stackAddress(instruction) : 0);
            case OFFSET -> builder.apply(Op.ADD, relativeTo(root, operands.get(0), builder), operands.get(1));
            case BITCAST -> {
                Value bits = takesPointer ? relativeTo(root, operands.get(0), builder) : operands.get(0);
                yield takesPointer || makesPointer
                        ? builder.bitcast(bits, makesPointer ? I64 : instruction.type())
                        : null;
            }
            case SELECT ->
                makesPointer
                        ? builder.select(
                                operands.get(0),
                                relativeTo(root, operands.get(1), builder),
                                relativeTo(root, operands.get(2), builder))
                        : null;
            case PHI -> makesPointer && phis.add(instruction) ? builder.add(Instruction.phi(I64)) : null;
            case COMPARE -> takesPointer ? compare(instruction, builder) : null;
            case LOAD, STORE, ATOMIC -> access(instruction, builder);
            case EXTRACT -> {
                List<Value> loaded = elements.get(operands.get(0));
                yield loaded == null ? null : loaded.get((int) ((Constant) operands.get(1)).bits());
            }
            case IMAGE_INFO -> {
                if (!(regionOf(operands.get(0)) instanceof Region.Surface image)) {
                    throw new IrException("Kernel '" + kernel.name() + "' chooses between images at run time");
                }
                yield builder.emit(Op.IMAGE_INFO, I32, instruction.detail(), List.of(Constant.i32(image.bti())));
            }
            default -> null;
        };
    }

    private void fill(Instruction phi) {
        Instruction lowered = (Instruction) requireNonNull(integers.get(phi));
        for (Block from : phi.targets()) {
            Instruction terminator = from.instructions().removeLast();
            lowered.addIncoming(from, relativeTo(origins.root(phi), phi.incoming(from), new Builder(from)));
            from.instructions().add(terminator);
        }
    }

    private Value compare(Instruction compare, Builder builder) {
        Value root = origins.root(compare.operand(0));
        root = root == origins.root(compare.operand(1)) ? root : null;
        Comparison relation = (Comparison) compare.detail();
        if (root != null) {
            // A pointer before its object has a negative offset.
            relation = relation.signed();
        }
        return builder.compare(
                relation, relativeTo(root, compare.operand(0), builder), relativeTo(root, compare.operand(1), builder));
    }

    private Value access(Instruction access, Builder builder) {
        Value pointer = access.operand(0);
        Value root = origins.root(pointer);
        Object origin = root != null ? root : origins.space(pointer);
        long window = origin == PointerOrigins.Space.LOCAL
                ? AddressSpace.LOCAL_WINDOW
                : origin == PointerOrigins.Space.STACK ? AddressSpace.PRIVATE_WINDOW : 0;
        Value offset = builder.apply(Op.ADD, relativeTo(root, pointer, builder), Constant.i64(-window));
        List<Value> values = new ArrayList<>();
        for (Value value : access.operands().subList(1, access.operands().size())) {
            values.add(value.type() instanceof Type.Pointer ? relativeTo(null, value, builder) : value);
        }
        Type type = access.type() instanceof Type.Pointer ? I64 : access.type();
        // The elements of an interleaved variable do not lie side by side.
        boolean apart = regions.regionOf(origin) instanceof Region.Private variable && variable.isInterleaved();
        int count = Math.max(type.length(), values.size());
        List<Value> results = new ArrayList<>();
        for (int i = 0; i < (apart ? count : 1); i++) {
            List<Value> operands = new ArrayList<>(List.of(Constant.i32(regions.indexOf(origin))));
            operands.add(builder.apply(
                    Op.ADD,
                    offset,
                    Constant.i64((long) i * PointerOrigins.accessedType(access).bytes())));
            operands.addAll(apart && !values.isEmpty() ? values.subList(i, i + 1) : values);
            results.add(builder.emit(access.op(), apart ? type.element() : type, access.detail(), operands));
        }
        Value first = results.getFirst();
        if (type instanceof Type.Vector) {
            // Taken apart at once, so that no vector lives past a barrier or the end of a loop.
            for (int i = 0; !apart && i < count; i++) {
                results.add(builder.extract(first, i));
            }
            elements.put(access, results.subList(results.size() - count, results.size()));
        }
        return first;
    }

    private Region regionOf(Value pointer) {
        Value root = origins.root(pointer);
        return regions.regionOf(root != null ? root : origins.space(pointer));
    }

    /** The pointer's offset from that root, or its address if the root is null. */
    private Value relativeTo(@Nullable Value root, Value pointer, Builder builder) {
        Value own = origins.root(pointer);
        Value value = pointer instanceof Constant address
                ? Constant.i64(address.bits())
                : integers.getOrDefault(pointer, Constant.i64(0));
        if (own != root && own != null) {
            value = builder.apply(Op.ADD, value, addressOf(own, builder));
        }
        return own != root && root != null ? builder.apply(Op.SUB, value, addressOf(root, builder)) : value;
    }

    private Value addressOf(Value root, Builder builder) {
        Region region = regions.regionOf(root);
        if (region instanceof Region.LocalVariable variable) {
            return Constant.i64(AddressSpace.LOCAL_WINDOW + variable.offset());
        }
        if (region instanceof Region.ConstantVariable variable) {
            return Constant.i64(AddressSpace.CONSTANT_WINDOW + variable.offset());
        }
        return builder.emit(Op.REGION_ADDRESS, I64, new Detail.Index(regions.indexOf(root)), List.of());
    }
}

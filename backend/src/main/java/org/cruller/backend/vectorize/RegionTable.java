package org.cruller.backend.vectorize;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cruller.backend.abi.GlobalLayout;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.abi.KernelParameter;
import org.cruller.backend.ir.AddressSpace;
import org.cruller.backend.ir.Detail;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Global;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Parameter;
import org.cruller.backend.ir.Value;

/** Gives each object that a kernel's pointers are traced to a {@link Region}, and a place if it has none yet. */
final class RegionTable {
    // Keeps each private variable of a vector's lanes on whole cache lines.
    private static final int PRIVATE_ALIGNMENT = 16;

    private final KernelInfo info;
    private final GlobalLayout locals;
    private final GlobalLayout constants;
    private final List<Region> regions = new ArrayList<>();
    private final Map<Object, Integer> indices = new HashMap<>();
    private final Map<Value, Integer> granules = new HashMap<>();
    private final Map<Value, Long> stackOffsets = new HashMap<>();
    private final Region.Private stack;
    private long privateBytes;

    RegionTable(Function kernel, PointerOrigins origins) {
        info = kernel.kernel();
        locals = GlobalLayout.of(kernel, AddressSpace.LOCAL);
        constants = GlobalLayout.of(kernel, AddressSpace.CONSTANT);
        for (Instruction instruction : kernel.instructions()) {
            if (instruction.detail() instanceof Detail.Allocation memory && origins.root(instruction) == null) {
                long offset = roundUp(privateBytes, memory.alignment());
                stackOffsets.put(instruction, offset);
                privateBytes = offset + memory.size();
            } else if (instruction.detail() instanceof Detail.Access
                    && origins.root(instruction.operand(0)) instanceof Instruction root) {
                granules.merge(root, PointerOrigins.accessedType(instruction).bytes(), Math::max);
            }
        }
        stack = new Region.Private(0, privateBytes, roundUp(privateBytes, PRIVATE_ALIGNMENT));
        privateBytes = stack.granule();
    }

    /** The index of the region of a root, or of a {@link PointerOrigins.Space}. */
    int indexOf(Object origin) {
        Object key = origin instanceof Instruction made && made.detail() instanceof Detail.Index bti
                ? (Object) bti.index()
                : origin;
        Integer index = indices.get(key);
        if (index == null) {
            index = regions.size();
            indices.put(key, index);
            regions.add(describe(origin));
        }
        return index;
    }

    Region regionOf(Object origin) {
        return regions.get(indexOf(origin));
    }

    /** The address of a private variable that is not a root. */
    long stackAddress(Value allocation) {
        return AddressSpace.PRIVATE_WINDOW + requireNonNull(stackOffsets.get(allocation));
    }

    MemoryPlan plan() {
        ByteBuffer data = ByteBuffer.allocate((int) constants.size()).order(ByteOrder.LITTLE_ENDIAN);
        for (Global global : constants.globals()) {
            int start = (int) constants.offset(global);
            data.put(start, global.initialBytes());
            for (Global.Relocation pointer : global.relocations()) {
                long address = AddressSpace.CONSTANT_WINDOW + constants.offset(pointer.target()) + pointer.addend();
                data.putLong(start + pointer.offset(), address);
            }
        }
        return new MemoryPlan(regions, data.array(), stack, privateBytes);
    }

    private Region describe(Object origin) {
        if (origin instanceof PointerOrigins.Space space) {
            return switch (space) {
                case LOCAL -> new Region.AllLocal();
                case STACK -> stack;
                case ANYWHERE -> new Region.Anywhere();
            };
        }
        if (origin instanceof Global global) {
            // clang puts the function's name before that of a variable inside it.
            String name = global.name().substring(global.name().lastIndexOf('.') + 1);
            if (global.space() == AddressSpace.GLOBAL) {
                return new Region.Variable(
                        name, new Region.Surface(name, info.variablesBti()), global.place(), global.size());
            }
            return global.space() == AddressSpace.LOCAL
                    ? new Region.LocalVariable(name, locals.offset(global), global.size())
                    : new Region.ConstantVariable(name, constants.offset(global), global.size());
        }
        if (origin instanceof Parameter declared) {
            KernelParameter parameter = info.parameters().get(declared.index());
            return switch (parameter.kind()) {
                case LOCAL -> new Region.LocalArgument(parameter.name(), parameter);
                case VALUE, SAMPLER, QUEUE -> new Region.ByValue(parameter.name(), parameter);
                case GLOBAL, CONSTANT, IMAGE -> new Region.Surface(parameter.name(), parameter.bti());
            };
        }
        Instruction root = (Instruction) origin;
        if (root.detail() instanceof Detail.Allocation memory) {
            Region variable = new Region.Private(privateBytes, memory.size(), granules.getOrDefault(root, 1));
            privateBytes += roundUp(memory.size(), PRIVATE_ALIGNMENT);
            return variable;
        }
        return new Region.Surface("the runtime's buffer", ((Detail.Index) root.detail()).index());
    }

    private static long roundUp(long bytes, int alignment) {
        return Math.ceilDiv(bytes, alignment) * alignment;
    }
}

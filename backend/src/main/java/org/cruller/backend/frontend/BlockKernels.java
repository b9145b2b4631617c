package org.cruller.backend.frontend;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.abi.KernelParameter;
import org.cruller.backend.abi.KernelParameter.Kind;
import org.cruller.backend.abi.Payload;
import org.cruller.backend.ir.AddressSpace;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Builder;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Parameter;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;
import org.jspecify.annotations.Nullable;

/**
 * Makes kernels of enqueued blocks. Such a kernel takes the block's literal by value, then its local arguments, and
 * then each thing that it captures, as a parameter that lies inside the literal's bytes of the payload. A captured
 * pointer so gets a surface, and is checked and vectorized like any argument.
 */
final class BlockKernels {
    private static final Type LITERAL = new Type.Pointer(AddressSpace.PRIVATE);
    private static final Type BUFFER = new Type.Pointer(AddressSpace.GLOBAL);
    private static final int LITERAL_ALIGNMENT = 128;

    private record Capture(long offset, Type type) {}

    private BlockKernels() {}

    /** The kernel before its captures are known. It uses up clang's function. */
    static Function takingLiteral(Function block, long literalBytes) {
        List<Type> types = new ArrayList<>(List.of(LITERAL));
        int bytes = Math.clamp(literalBytes, 0, Integer.MAX_VALUE / 2);
        List<KernelParameter> parameters = new ArrayList<>(
                List.of(parameter("captures", Kind.VALUE, Payload.ARGUMENTS_OFFSET, bytes, KernelInfo.NO_BTI)));
        int end = Payload.ARGUMENTS_OFFSET + Math.ceilDiv(bytes, Long.BYTES) * Long.BYTES;
        for (int i = 1; i < block.parameters().size(); i++, end += Long.BYTES) {
            types.add(block.parameters().get(i).type());
            parameters.add(parameter("local argument " + i, Kind.LOCAL, end, Long.BYTES, KernelInfo.NO_BTI));
        }
        Function kernel = withParameters(block, types, Map.of());
        kernel.setKernel(KernelInfo.ofSignature(kernel.name(), parameters, end, null, "", false));
        return kernel;
    }

    /** The kernel with a parameter for each value that it loads from a fixed place in its literal. */
    static Function takingCaptures(Function kernel) {
        Parameter literal = kernel.parameters().getFirst();
        KernelInfo info = kernel.kernel();
        int literalBytes = info.parameters().getFirst().size();
        Set<Value> images = new HashSet<>();
        for (Instruction instruction : kernel.instructions()) {
            if (instruction.op().takesImage()) {
                images.add(instruction.operand(0));
            }
        }

        List<Type> types = new ArrayList<>();
        for (Parameter parameter : kernel.parameters()) {
            types.add(parameter.type());
        }
        List<KernelParameter> parameters = new ArrayList<>(info.parameters());
        Map<Capture, Integer> indices = new HashMap<>();
        Map<Value, Integer> loads = new LinkedHashMap<>();
        int bti = info.surfaceCount();
        for (Instruction load : kernel.instructions()) {
            long offset = load.op() == Op.LOAD ? offsetIn(literal, load.operand(0)) : -1;
            Kind kind = offset < 0 || offset > literalBytes - load.type().bytes() ? null : kindOf(load.type());
            if (kind == null) {
                continue;
            }
            Type type = kind == Kind.GLOBAL ? BUFFER : load.type();
            Integer index = indices.putIfAbsent(new Capture(offset, type), types.size());
            if (index == null) {
                index = types.size();
                types.add(type);
                parameters.add(parameter(
                        "captured " + (kind == Kind.VALUE ? "value" : "pointer"),
                        kind,
                        Payload.ARGUMENTS_OFFSET + (int) offset,
                        type.bytes(),
                        kind == Kind.VALUE ? KernelInfo.NO_BTI : bti++));
            }
            if (images.contains(load)) {
                KernelParameter pointer = parameters.get(index);
                parameters.set(
                        index,
                        parameter("captured image", Kind.IMAGE, pointer.offset(), pointer.size(), pointer.bti()));
            }
            loads.put(load, index);
        }
        Function result = withParameters(kernel, types, loads);
        result.setKernel(info.withParameters(List.copyOf(parameters)));
        ByValueCopies.insert(result, result.parameters().getFirst(), literalBytes, LITERAL_ALIGNMENT);
        return result;
    }

    /** Null for a pointer that means nothing in another launch. */
    private static @Nullable Kind kindOf(Type type) {
        if (!(type instanceof Type.Pointer pointer)) {
            return Kind.VALUE;
        }
        return switch (pointer.space()) {
            case GLOBAL, GENERIC -> Kind.GLOBAL;
            case CONSTANT -> Kind.CONSTANT;
            case LOCAL, PRIVATE -> null;
        };
    }

    /** Negative if the pointer does not lead to a fixed place in the literal. */
    private static long offsetIn(Parameter literal, Value pointer) {
        if (pointer instanceof Instruction step && step.op() == Op.BITCAST) {
            return offsetIn(literal, step.operand(0));
        }
        if (pointer instanceof Instruction step
                && step.op() == Op.OFFSET
                && step.operand(1) instanceof Constant distance) {
            long base = offsetIn(literal, step.operand(0));
            return base < 0 ? base : base + distance.bits();
        }
        return pointer == literal ? 0 : -1;
    }

    /** Moves the code to a function with other parameters, which stand for the old ones and for the given loads. */
    private static Function withParameters(Function old, List<Type> types, Map<Value, Integer> loads) {
        Function function = new Function(old.name(), Type.VOID, types);
        function.blocks().addAll(old.blocks());
        Map<Value, Integer> places = new LinkedHashMap<>(loads);
        for (Parameter parameter : old.parameters()) {
            places.put(parameter, parameter.index());
        }
        Builder start = new Builder(new Block());
        Map<Value, Value> replacements = new HashMap<>();
        for (Map.Entry<Value, Integer> place : places.entrySet()) {
            Value replaced = place.getKey();
            replacements.put(replaced, start.bitcast(function.parameters().get(place.getValue()), replaced.type()));
        }
        function.replaceInstructions(replacements);
        function.entry().instructions().addAll(0, start.block().instructions());
        return function;
    }

    private static KernelParameter parameter(String name, Kind kind, int offset, int size, int bti) {
        return new KernelParameter(name, "", kind, "none", "", offset, size, bti);
    }
}

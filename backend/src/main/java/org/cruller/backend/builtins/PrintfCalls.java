package org.cruller.backend.builtins;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.ir.AddressSpace;
import org.cruller.backend.ir.Atomic;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Builder;
import org.cruller.backend.ir.Comparison;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Detail;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Global;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.IrException;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.SourceLine;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;

/** Turns one kernel's calls of printf into records for the {@link PrintfBuffer}. */
final class PrintfCalls {
    private final Function kernel;
    private final List<Instruction> instructions;
    private final Map<Integer, Function> appenders = new HashMap<>();
    private final Map<Global, Integer> strings = new LinkedHashMap<>();
    private final int bti;

    PrintfCalls(Function kernel) {
        this.kernel = kernel;
        this.instructions = kernel.instructions();
        bti = kernel.kernel().surfaceCount();
        if (bti >= KernelInfo.MAX_SURFACES) {
            throw new IrException("kernel '" + kernel.name() + "' has " + bti
                    + " buffer and image arguments, which leaves no surface for printf");
        }
    }

    Value expand(Code code, Call call) {
        List<Value> words = new ArrayList<>();
        for (Value argument : call.arguments()) {
            Type type = argument.type();
            if (type instanceof Type.Pointer pointer && pointer.space() == AddressSpace.CONSTANT) {
                words.add(Constant.i64(PrintfBuffer.STRING_TAG));
                words.add(words.size() == 1 ? Constant.i64(0) : code.bits(argument));
                words.add(stringReference(code, argument));
                continue;
            }
            words.add(
                    Constant.i64(PrintfBuffer.tag(type.length(), type.element().bytes())));
            for (int i = 0; i < type.length(); i++) {
                Value element = code.element(argument, i);
                if (element.type() instanceof Type.Real && element.type().bits() < 64) {
                    element = code.convert(Op.REAL_EXTEND, element, Type.F64);
                }
                words.add(code.resize(code.bits(element), Type.I64, true));
            }
        }
        words.addFirst(Constant.i64(words.size() + 1L));
        Function append = appenders.get(words.size());
        if (append == null) {
            append = appender(words.size());
            appenders.put(words.size(), append);
        }
        return code.call(append, words);
    }

    /** Tells the kernel's launchers about the buffer and the strings. */
    void finish() {
        List<String> texts = new ArrayList<>();
        for (Global string : strings.keySet()) {
            byte[] bytes = string.initialBytes();
            int length = bytes.length;
            while (length > 0 && bytes[length - 1] == 0) {
                length--;
            }
            texts.add(new String(bytes, 0, length, ISO_8859_1));
        }
        kernel.setKernel(kernel.kernel().withPrintf(bti, List.copyOf(texts)));
    }

    private Value stringReference(Code code, Value pointer) {
        if (pointer instanceof Global string) {
            return reference(string);
        }
        Value reference = Constant.i64(0);
        for (Global string : candidates(pointer)) {
            Value offset = code.apply(Op.SUB, code.bits(pointer), code.bits(string));
            Value inside = code.compare(Comparison.ULT, offset, string.size());
            reference = code.select(inside, code.apply(Op.OR, offset, reference(string)), reference);
        }
        return reference;
    }

    private Constant reference(Global string) {
        strings.putIfAbsent(string, strings.size());
        return Constant.i64(PrintfBuffer.stringReference(strings.getOrDefault(string, 0)));
    }

    /** The constants that a pointer may point into: if it came from memory, any whose address is stored. */
    private List<Global> candidates(Value pointer) {
        List<Global> found = new ArrayList<>();
        Set<Value> seen = new HashSet<>();
        Deque<Value> pending = new ArrayDeque<>(List.of(pointer));
        boolean fromMemory = false;
        while (!pending.isEmpty()) {
            Value value = pending.pop();
            if (!seen.add(value)) {
                continue;
            }
            if (value instanceof Global global && global.space() == AddressSpace.CONSTANT) {
                found.add(global);
                for (Global.Relocation relocation : global.relocations()) {
                    pending.add(relocation.target());
                }
            } else if (value instanceof Instruction instruction && value.type() instanceof Type.Pointer) {
                pending.addAll(instruction.operands());
                if (instruction.op() == Op.LOAD && !fromMemory) {
                    fromMemory = true;
                    addStoredValues(pending);
                }
            }
        }
        return found;
    }

    private void addStoredValues(Deque<Value> pending) {
        for (Instruction instruction : instructions) {
            if (instruction.op() == Op.STORE) {
                pending.addAll(
                        instruction.operands().subList(1, instruction.operands().size()));
            }
        }
    }

    /** A function that appends its parameters to the buffer and returns what printf does. */
    private Function appender(int wordCount) {
        Function function = new Function("printf", Type.I32, Collections.nCopies(wordCount, Type.I64));
        Code code = new Code(function.addBlock(), SourceLine.UNKNOWN, Map.of());
        Builder builder = code.builder();
        Block write = function.addBlock();
        Block drop = function.addBlock();
        int bytes = wordCount * Long.BYTES;
        Value buffer =
                builder.emit(Op.SURFACE, new Type.Pointer(AddressSpace.GLOBAL), new Detail.Index(bti), List.of());
        Value next = code.offset(buffer, Constant.i64(PrintfBuffer.NEXT_OFFSET));
        Value start = code.atomic(Atomic.ADD, next, Constant.i32(bytes));
        builder.branch(code.compare(Comparison.ULE, start, PrintfBuffer.BYTES - bytes), write, drop);

        builder.moveTo(write);
        Value record = code.offset(buffer, code.resize(start, Type.I64, false));
        for (int i = 0; i < wordCount; i++) {
            code.store(
                    code.offset(record, Constant.i64((long) i * Long.BYTES)),
                    function.parameters().get(i));
        }
        builder.emit(Op.RETURN, Type.VOID, Constant.i32(0));

        builder.moveTo(drop);
        code.atomic(Atomic.UMIN, code.offset(buffer, Constant.i64(PrintfBuffer.DROPPED_OFFSET)), start);
        // However much more the kernel prints, the count must not wrap around to the first records.
        code.atomic(Atomic.UMIN, next, Constant.i32(PrintfBuffer.BYTES));
        builder.emit(Op.RETURN, Type.VOID, Constant.i32(-1));
        return function;
    }
}

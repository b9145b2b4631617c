package org.cruller.backend.builtins;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.cruller.backend.ir.Atomic;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Builder;
import org.cruller.backend.ir.Comparison;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Detail;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.SourceLine;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;

/** Writes the instructions that take a call's place, in the shorthand that built-ins need. */
final class Code {
    /** Stands for the result of a call that has none. */
    static final Value NOTHING = Constant.FALSE;

    private final Builder builder;
    private final Map<Instruction, Function> callees;

    /** Each call that this writes is entered in {@code callees}, to be inlined. */
    Code(Block block, SourceLine source, Map<Instruction, Function> callees) {
        this.callees = callees;
        builder = new Builder(block);
        builder.at(source);
    }

    Builder builder() {
        return builder;
    }

    /** The type of as many elements: a scalar for one. */
    static Type shaped(Type element, int length) {
        return length == 1 ? element : new Type.Vector(element, length);
    }

    Value apply(Op op, Value... operands) {
        requireAlike(operands);
        return builder.apply(op, operands);
    }

    /** An operation between an integer and a constant of its type. */
    Value apply(Op op, Value left, long right) {
        return apply(op, left, new Constant(left.type(), right));
    }

    Value compare(Comparison comparison, Value left, Value right) {
        requireAlike(left, right);
        return builder.compare(comparison, left, right);
    }

    Value compare(Comparison comparison, Value left, long right) {
        return compare(comparison, left, new Constant(left.type(), right));
    }

    Value select(Value condition, Value ifTrue, Value ifFalse) {
        requireAlike(ifTrue, ifFalse);
        return builder.select(condition, ifTrue, ifFalse);
    }

    Value convert(Op op, Value value, Type type) {
        return builder.emit(op, type, value);
    }

    Value bitcast(Value value, Type type) {
        return builder.bitcast(value, type);
    }

    /** A scalar's bits as an integer. */
    Value bits(Value value) {
        return bitcast(value, new Type.Int(value.type().bits()));
    }

    /** An integer at another width. */
    Value resize(Value value, Type type, boolean signed) {
        return builder.resize(value, type, signed);
    }

    /** Halves as floats, in which they are computed. Any other value stays as it is. */
    Value promote(Value value) {
        Type type = promoted(value.type());
        return type.bits() == value.type().bits() ? value : convert(Op.REAL_EXTEND, value, type);
    }

    static Type promoted(Type type) {
        return type.element() instanceof Type.Real real && real.bits() == 16 ? shaped(Type.F32, type.length()) : type;
    }

    /** The call that computes in floats what this one computes in halves. */
    Call promote(Call call) {
        List<Value> arguments = new ArrayList<>();
        for (Value argument : call.arguments()) {
            arguments.add(promote(argument));
        }
        return call.with(arguments, promoted(call.result()));
    }

    /** Undoes {@link #promote} for a result of the given type. */
    Value demote(Value value, Type type) {
        return type.bits() >= value.type().bits() ? value : convert(Op.REAL_TRUNCATE, value, type);
    }

    /** A vector's element, or a scalar itself, which stands for every element. */
    Value element(Value value, int index) {
        Type element = value.type().element();
        if (value instanceof Constant constant) {
            return new Constant(element, constant.bits());
        }
        return value.type().length() == 1 ? value : builder.extract(value, index);
    }

    /** A vector of the elements, or the only one. */
    Value build(List<Value> elements) {
        Value first = elements.getFirst();
        return elements.size() == 1
                ? first
                : builder.emit(Op.BUILD, new Type.Vector(first.type(), elements.size()), Detail.NONE, elements);
    }

    Value offset(Value pointer, Value bytes) {
        return builder.apply(Op.OFFSET, pointer, bytes);
    }

    Value load(Type type, Value pointer) {
        return builder.emit(Op.LOAD, type, elementAligned(type), List.of(pointer));
    }

    Value store(Value pointer, Value value) {
        return builder.emit(Op.STORE, Type.VOID, elementAligned(value.type()), List.of(pointer, value));
    }

    Value atomic(Atomic update, Value... operands) {
        return builder.emit(Op.ATOMIC, operands[1].type(), update, List.of(operands));
    }

    /** Calls a function that the linker will inline. Pointers may be of any address space. */
    Value call(Function callee, List<Value> arguments) {
        if (arguments.size() != callee.parameters().size()) {
            throw new Call.NoSuchOverload();
        }
        List<Value> passed = new ArrayList<>();
        for (Value argument : arguments) {
            Type wanted = callee.parameters().get(passed.size()).type();
            if (wanted.bits() != argument.type().bits()) {
                throw new Call.NoSuchOverload();
            }
            passed.add(bitcast(argument, wanted));
        }
        Instruction call = builder.emit(Op.CALL, callee.result(), new Detail.Name(callee.name()), passed);
        callees.put(call, callee);
        return call;
    }

    private static void requireAlike(Value... operands) {
        for (Value operand : operands) {
            if (!operand.type().equals(operands[0].type())) {
                throw new Call.NoSuchOverload();
            }
        }
    }

    private static Detail elementAligned(Type type) {
        return new Detail.Access(type.element().bytes(), false);
    }
}

package org.cruller.backend.frontend;

import static java.util.Objects.requireNonNull;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cruller.backend.ir.Builder;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Detail;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.IrException;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;

/** Reads operands: named values, constants and constant expressions. An aggregate is the list of its leaves. */
final class OperandReader {
    private final Cursor in;
    private final TypeReader types;
    private final GlobalReader globals;
    private final Builder constants;
    private final Map<String, Value> named = new HashMap<>();
    private final Map<String, Value> standIns = new HashMap<>();

    /** @param constants where constant expressions are computed, before any of their uses */
    OperandReader(Cursor in, TypeReader types, GlobalReader globals, Builder constants) {
        this.in = in;
        this.types = types;
        this.globals = globals;
        this.constants = constants;
    }

    /** Takes a constant that is, or may be taken to be, all zeros. */
    static boolean takeZero(Cursor in) {
        return in.take("zeroinitializer") || in.take("poison") || in.take("undef") || in.take("null");
    }

    void define(String name, List<? extends Value> leaves) {
        for (int i = 0; i < leaves.size(); i++) {
            named.put(leafName(name, i), leaves.get(i));
        }
    }

    /** Replaces the stand-ins for values that were used before their definition. */
    void resolve(Function function) {
        Map<Value, Value> replacements = new HashMap<>();
        for (Map.Entry<String, Value> standIn : standIns.entrySet()) {
            Value value = named.get(standIn.getKey());
            if (value == null) {
                throw new IrException("The LLVM IR never defines %" + standIn.getKey());
            }
            replacements.put(standIn.getValue(), value);
        }
        function.replaceUses(replacements);
    }

    /** Reads a type and a value of it, and the comma that may follow. */
    Value typed() {
        return value(types.simple(in));
    }

    /** Reads a value, and the comma that may follow. */
    Value value(Type type) {
        Value value = in.take('%') ? lookUp(in.name(), type) : constant(type);
        in.take(',');
        return value;
    }

    /** Reads a value of any type, and the comma that may follow. */
    List<Value> leaves(LlvmType type) {
        if (type instanceof LlvmType.Simple simple) {
            return List.of(value(simple.type()));
        }
        List<Value> leaves = new ArrayList<>();
        if (in.take('%')) {
            String name = in.name();
            for (LlvmType.Leaf leaf : type.leaves()) {
                leaves.add(lookUp(leafName(name, leaves.size()), leaf.type()));
            }
        } else if (takeZero(in)) {
            for (LlvmType.Leaf leaf : type.leaves()) {
                leaves.add(Constant.zero(leaf.type()));
            }
        } else if (in.take("c")) {
            for (byte character : in.stringBytes()) {
                leaves.add(new Constant(Type.I8, character));
            }
        } else {
            boolean packed = in.take('<');
            char close = in.take('[') ? ']' : '}';
            in.take('{');
            while (!in.take(close)) {
                leaves.addAll(leaves(types.read(in)));
            }
            if (packed) {
                in.expect('>');
            }
        }
        in.take(',');
        return leaves;
    }

    /** Skips the attributes between an argument's type and its value, and gives the alignment among them. */
    int skipAttributes() {
        int alignment = 1;
        while (Character.isLowerCase(in.peek()) && !beginsConstant(in.peekWord())) {
            if (in.take("align")) {
                alignment = (int) in.number();
            } else {
                in.skipAttribute();
            }
        }
        return alignment;
    }

    /** Reads the operands of a {@code getelementptr}. The constant part of the distance is added last. */
    Value elementAddress(Builder builder) {
        LlvmType type = new LlvmType.Array(types.read(in), 0);
        in.expect(',');
        Value address = typed();
        long fixed = 0;
        while (in.peek() == 'i') {
            Value index = typed();
            LlvmType.Member member = type.member(index instanceof Constant constant ? constant.bits() : 0);
            type = member.type();
            fixed += member.offset();
            if (!(index instanceof Constant)) {
                Value distance = builder.resize(index, Type.I64, true);
                if (type.size() != 1) {
                    distance = builder.apply(Op.MUL, distance, Constant.i64(type.size()));
                }
                address = builder.apply(Op.OFFSET, address, distance);
            }
        }
        return builder.offset(address, fixed);
    }

    /** Reads the rest of a conversion: {@code type value to type}. */
    Value cast(Builder builder, Op op) {
        Value value = typed();
        in.take("to");
        Type type = types.simple(in);
        if (op == Op.BITCAST && value.type().bits() != type.bits()) {
            // Between a pointer and an integer that is not 64 bits wide.
            return type instanceof Type.Pointer
                    ? builder.emit(op, type, builder.resize(value, Type.I64, false))
                    : builder.resize(builder.emit(op, Type.I64, value), type, false);
        }
        return builder.emit(op, type, value);
    }

    private static String leafName(String name, int leaf) {
        return leaf == 0 ? name : name + '"' + leaf;
    }

    private Value lookUp(String name, Type type) {
        Value value = named.get(name);
        if (value == null) {
            standIns.putIfAbsent(name, Instruction.phi(type));
            value = standIns.get(name);
        }
        return requireNonNull(value);
    }

    private static boolean beginsConstant(String word) {
        return switch (word) {
            case "true", "false", "null", "undef", "poison", "zeroinitializer", "splat", "getelementptr" -> true;
            default -> Opcodes.cast(word) != null || Opcodes.binary(word) != null;
        };
    }

    private Value constant(Type type) {
        if (in.take('@')) {
            return globals.get(in.name());
        } else if (in.take('<')) {
            List<Value> elements = new ArrayList<>();
            while (!in.take('>')) {
                elements.add(typed());
            }
            return constants.emit(Op.BUILD, type, Detail.NONE, elements);
        } else if (!Character.isLowerCase(in.peek())) {
            return type instanceof Type.Real real ? real(real, in.word()) : integer(type);
        } else if (takeZero(in) || in.take("false")) {
            return Constant.zero(type);
        }
        return in.take("true") ? Constant.TRUE : expression(type);
    }

    private Value expression(Type type) {
        String opcode = in.word();
        while (!in.take('(')) {
            if (in.word().isEmpty()) {
                throw in.unreadable();
            }
        }
        Op cast = Opcodes.cast(opcode);
        Op binary = Opcodes.binary(opcode);
        Value value;
        if (opcode.equals("splat")) {
            Value element = typed();
            value = element instanceof Constant constant
                    ? new Constant(type, constant.bits())
                    : constants.emit(Op.BUILD, type, Detail.NONE, Collections.nCopies(type.length(), element));
        } else if (opcode.equals("getelementptr")) {
            value = elementAddress(constants);
        } else if (cast != null) {
            value = cast(constants, cast);
        } else if (binary != null) {
            value = constants.apply(binary, typed(), typed());
        } else {
            throw in.unreadable();
        }
        in.expect(')');
        return value;
    }

    private Value integer(Type type) {
        return type.bits() <= Long.SIZE ? new Constant(type, in.number()) : wide(type, new BigInteger(in.word()));
    }

    private Value wide(Type type, BigInteger number) {
        if (number.bitLength() < Long.SIZE) {
            return new Constant(type, number.longValue());
        }
        Value high = constants.apply(Op.SHL, wide(type, number.shiftRight(Long.SIZE)), new Constant(type, Long.SIZE));
        return constants.apply(Op.OR, high, constants.resize(Constant.i64(number.longValue()), type, false));
    }

    /** LLVM writes a float as the double of the same value, in decimal or as its bits. */
    private static Constant real(Type.Real type, String literal) {
        if (literal.startsWith("0xH")) {
            return new Constant(type, Long.parseLong(literal.substring(3), 16));
        }
        long bits = literal.startsWith("0x")
                ? Long.parseUnsignedLong(literal.substring(2), 16)
                : Double.doubleToRawLongBits(Double.parseDouble(literal));
        double value = Double.longBitsToDouble(bits);
        if (type.bits() == 32 && Double.isNaN(value)) {
            // By hand, since a conversion would make a signalling NaN quiet.
            return new Constant(type, (bits >>> 63 << 31) | 0x7f800000L | ((bits >>> 29) & 0x7fffff));
        }
        return type.bits() == 64 ? new Constant(type, bits) : Constant.real(type, value);
    }
}

package org.cruller.backend.frontend;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.cruller.backend.ir.AddressSpace;
import org.cruller.backend.ir.Atomic;
import org.cruller.backend.ir.Builder;
import org.cruller.backend.ir.Comparison;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Detail;
import org.cruller.backend.ir.Detail.Access.Purpose;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;

/** Reads the instructions that are neither phis nor terminators. */
final class InstructionReader {
    private final Cursor in;
    private final LlvmModule module;
    private final TypeReader types;
    private final OperandReader operands;
    private final Builder builder;
    private final Builder prologue;
    private final Intrinsics intrinsics;

    InstructionReader(
            Cursor in,
            LlvmModule module,
            OperandReader operands,
            Function function,
            Builder builder,
            Builder prologue) {
        this.in = in;
        this.module = module;
        this.types = module.types();
        this.operands = operands;
        this.builder = builder;
        this.prologue = prologue;
        this.intrinsics = new Intrinsics(function, builder);
    }

    /** Reads what follows the opcode, and gives the leaves of the result. */
    List<? extends Value> read(String opcode) {
        return switch (opcode) {
            case "call", "tail", "musttail", "notail" -> call();
            case "load" -> load();
            case "store" -> store();
            case "select" -> select();
            case "freeze" -> operands.leaves(types.read(in));
            case "extractvalue", "insertvalue" -> member(opcode.equals("insertvalue"));
            case "cmpxchg" -> compareExchange();
            case "atomicrmw" -> List.of(atomicUpdate());
            case "fence" -> List.of(builder.emit(Op.FENCE, Type.VOID));
            case "icmp", "fcmp" -> List.of(compare(opcode.equals("fcmp")));
            default -> List.of(simple(opcode));
        };
    }

    private Value simple(String opcode) {
        // A sum is what the analysis of addresses understands, and no bit carries here.
        Op binary = opcode.equals("or") && in.take("disjoint") ? Op.ADD : Opcodes.binary(opcode);
        TypeReader.skipToType(in);
        if (binary != null) {
            Value left = operands.typed();
            return builder.apply(binary, left, operands.value(left.type()));
        }
        Op cast = Opcodes.cast(opcode);
        if (cast != null) {
            return operands.cast(builder, cast);
        }
        return switch (opcode) {
            case "getelementptr" -> operands.elementAddress(builder);
            case "fneg" -> builder.apply(Op.FNEG, operands.typed());
            case "alloca" -> allocate();
            case "extractelement" -> {
                Value vector = operands.typed();
                yield builder.emit(Op.EXTRACT, vector.type().element(), vector, operands.typed());
            }
            case "insertelement" -> builder.apply(Op.INSERT, operands.typed(), operands.typed(), operands.typed());
            case "shufflevector" -> shuffle();
            default -> throw in.unreadable();
        };
    }

    private Value allocate() {
        LlvmType type = types.read(in);
        long count = 1;
        if (in.take(',') && in.peek() == 'i') {
            if (!(operands.typed() instanceof Constant constant)) {
                throw in.unreadable();
            }
            count = constant.unsigned();
        }
        Detail allocation = new Detail.Allocation(type.size() * count, in.numberAfter("align ", type.alignment()));
        return prologue.emit(Op.ALLOCATE, new Type.Pointer(AddressSpace.PRIVATE), allocation, List.of());
    }

    private Value compare(boolean real) {
        String relation = in.word();
        while (!in.peekWord().isEmpty() && !TypeReader.beginsType(in.peekWord())) {
            relation = in.word();
        }
        Value left = operands.typed();
        Value right = operands.value(left.type());
        if (relation.equals("true") || relation.equals("false")) {
            return new Constant(left.type().withElement(Type.I1), relation.equals("true") ? 1 : 0);
        }
        return builder.compare(Comparison.valueOf((real ? "F" : "") + relation.toUpperCase(Locale.ROOT)), left, right);
    }

    private List<Value> select() {
        TypeReader.skipToType(in);
        Value condition = operands.typed();
        List<Value> ifTrue = operands.leaves(types.read(in));
        List<Value> ifFalse = operands.leaves(types.read(in));
        List<Value> chosen = new ArrayList<>();
        for (int i = 0; i < ifTrue.size(); i++) {
            chosen.add(builder.select(condition, ifTrue.get(i), ifFalse.get(i)));
        }
        return chosen;
    }

    private Value shuffle() {
        Value first = operands.typed();
        Value second = operands.typed();
        Value mask = operands.typed();
        int length = first.type().length();
        List<Value> elements = new ArrayList<>();
        for (int i = 0; i < mask.type().length(); i++) {
            int index = (int) ((Constant) (mask instanceof Instruction listed ? listed.operand(i) : mask)).bits();
            elements.add(builder.extract(index < length ? first : second, index % length));
        }
        return builder.emit(Op.BUILD, mask.type().withElement(first.type().element()), Detail.NONE, elements);
    }

    /** Reads an {@code extractvalue} or an {@code insertvalue}. */
    private List<Value> member(boolean insert) {
        LlvmType type = types.read(in);
        List<Value> leaves = new ArrayList<>(operands.leaves(type));
        List<Value> inserted = insert ? operands.leaves(types.read(in)) : List.of();
        int first = 0;
        for (; Character.isDigit(in.peek()); in.take(',')) {
            long index = in.number();
            for (long i = 0; i < index; i++) {
                first += type.member(i).type().leaves().size();
            }
            type = type.member(index).type();
        }
        for (int i = 0; i < inserted.size(); i++) {
            leaves.set(first + i, inserted.get(i));
        }
        return insert ? leaves : leaves.subList(first, first + type.leaves().size());
    }

    private List<Value> load() {
        Detail.Access kind = takeOrdering(Purpose.ATOMIC);
        LlvmType type = types.read(in);
        in.expect(',');
        Value address = operands.typed();
        List<Value> leaves = new ArrayList<>();
        for (LlvmType.Leaf leaf : type.leaves()) {
            List<Value> place = List.of(builder.offset(address, leaf.offset()));
            leaves.add(builder.emit(Op.LOAD, leaf.type(), access(leaf, kind), place));
        }
        return leaves;
    }

    private List<Value> store() {
        Detail.Access kind = takeOrdering(Purpose.SEQUENTIAL);
        LlvmType type = types.read(in);
        List<Value> values = operands.leaves(type);
        Value address = operands.typed();
        List<LlvmType.Leaf> leaves = type.leaves();
        for (int i = 0; i < leaves.size(); i++) {
            Value place = builder.offset(address, leaves.get(i).offset());
            builder.emit(Op.STORE, Type.VOID, access(leaves.get(i), kind), List.of(place, values.get(i)));
        }
        return List.of();
    }

    /** The access but for its alignment, which comes later in the line. */
    private Detail.Access takeOrdering(Purpose ifAtomic) {
        boolean atomic = in.take("atomic");
        return new Detail.Access(1, in.take("volatile") || atomic, atomic ? ifAtomic : Purpose.PLAIN);
    }

    private Detail access(LlvmType.Leaf leaf, Detail.Access kind) {
        int alignment = (int) Long.lowestOneBit(in.numberAfter("align ", 1) | leaf.offset());
        return new Detail.Access(alignment, kind.isVolatile(), kind.purpose());
    }

    private List<Value> compareExchange() {
        TypeReader.skipToType(in);
        Value address = operands.typed();
        Value expected = operands.typed();
        Type bits = new Type.Int(expected.type().bits());
        Value expectedBits = builder.bitcast(expected, bits);
        List<Value> arguments = List.of(address, expectedBits, builder.bitcast(operands.typed(), bits));
        Value old = builder.emit(Op.ATOMIC, bits, Atomic.COMPARE_EXCHANGE, arguments);
        return List.of(builder.bitcast(old, expected.type()), builder.compare(Comparison.EQ, old, expectedBits));
    }

    private Value atomicUpdate() {
        in.take("volatile");
        Atomic update = Opcodes.atomic(in.word());
        if (update == null) {
            throw in.unreadable();
        }
        Value address = operands.typed();
        Value value = operands.typed();
        Type bits = new Type.Int(value.type().bits());
        Value old = builder.emit(Op.ATOMIC, bits, update, List.of(address, builder.bitcast(value, bits)));
        return builder.bitcast(old, value.type());
    }

    private List<? extends Value> call() {
        in.take("call");
        boolean relaxed = in.take("fast");
        TypeReader.skipToType(in);
        LlvmType result = types.read(in);
        if (in.peek() == '(') {
            in.skipParentheses();
        }
        in.expect('@');
        String name = in.name();
        String intrinsic = Intrinsics.baseName(name);
        if (Intrinsics.isHint(intrinsic)) {
            return List.of(Constant.zero(result.leaves().getFirst().type()));
        }
        List<Value> arguments = new ArrayList<>();
        int alignments = 0;
        for (in.expect('('); !in.take(')'); ) {
            Type type = types.simple(in);
            int alignment = operands.skipAttributes();
            alignments |= type instanceof Type.Pointer ? alignment : 0;
            arguments.add(operands.value(type));
        }
        if (name.equals("__translate_sampler_initializer")) {
            return arguments;
        }
        Type type = result.leaves().getFirst().type();
        List<? extends Value> lowered = intrinsics.lower(intrinsic, type, arguments, Integer.lowestOneBit(alignments));
        if (lowered != null) {
            return lowered;
        } else if (!(result instanceof LlvmType.Simple)) {
            throw in.unreadable();
        }
        if (relaxed && !module.functionNames().contains(name)) {
            name = RelaxedMath.substitute(name, type, arguments);
        }
        return List.of(builder.emit(Op.CALL, type, new Detail.Name(name), arguments));
    }
}

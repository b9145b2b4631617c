package org.cruller.backend.gen9.translate;

import static org.cruller.backend.ir.Type.F64;
import static org.cruller.backend.ir.Type.I1;
import static org.cruller.backend.ir.Type.I32;
import static org.cruller.backend.ir.Type.I64;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.cruller.backend.codegen.Code;
import org.cruller.backend.codegen.Operand;
import org.cruller.backend.gen9.flow.Storage;
import org.cruller.backend.gen9.isa.Argument;
import org.cruller.backend.gen9.isa.Argument.Modifier;
import org.cruller.backend.gen9.isa.Condition;
import org.cruller.backend.gen9.isa.DataType;
import org.cruller.backend.gen9.isa.EuInstruction;
import org.cruller.backend.gen9.isa.IsaException;
import org.cruller.backend.gen9.isa.MathFunction;
import org.cruller.backend.gen9.isa.Opcode;
import org.cruller.backend.ir.Type;

/**
 * The meaning of each instruction on integers. Hardware computes with the sources' true values and cuts the result down,
 * so the sources are widened until the bits that count come out right.
 */
final class IntegerOperations {
    private final Code code;
    private final Conversions conversions;
    private final EuInstruction instruction;
    private final DataType to;
    private final boolean isSigned;
    private final Type element;
    private final List<Operand> sources = new ArrayList<>();

    /** @param raw the sources as they are stored */
    IntegerOperations(Code code, EuInstruction instruction, List<Operand> raw) {
        this.code = code;
        this.instruction = instruction;
        conversions = new Conversions(code);
        to = instruction.destination().type();
        int widest = to.isReal() || isComparison() ? 0 : to.bits();
        boolean mayBeNegative = false;
        boolean mayPassInt = false;
        for (Argument source : instruction.sources()) {
            widest = Math.max(widest, source.type().bits());
            boolean isNegated =
                    source.modifier().isNegated() && !instruction.opcode().isLogic();
            mayBeNegative |= source.type().isSignedInteger() || isNegated;
            mayPassInt |=
                    source.type() == DataType.UD || (source.type() == DataType.D && source.modifier() != Modifier.NONE);
        }
        isSigned = mayBeNegative;
        boolean needsTrueValue = instruction.saturates() || to.isReal() || isComparison() || isChoice();
        boolean mayGrow = instruction.saturates() && instruction.opcode() != Opcode.MOV && !isChoice();
        boolean isWide = widest == Long.SIZE
                || mayGrow
                || (needsTrueValue && mayBeNegative && mayPassInt)
                || instruction.opcode() == Opcode.AVG
                || instruction.opcode() == Opcode.MACH;
        element = isWide ? I64 : I32;
        for (int i = 0; i < raw.size(); i++) {
            sources.add(modified(
                    raw.get(i), i < instruction.sources().size() ? instruction.source(i) : Storage.accumulator(to)));
        }
    }

    /** @param predicate what a predicated {@code sel} chooses by */
    Outcome compute(Supplier<Operand> predicate) {
        Operand a = sources.getFirst();
        Operand b = sources.get(Math.min(1, sources.size() - 1));
        return switch (instruction.opcode()) {
            case MOV, SMOV -> result(a);
            case SEL -> result(code.select(isChoice() ? test(a, b) : predicate.get(), a, b));
            case CMP, CMPN -> conversions.comparison(test(a, b), to);
            case NOT -> result(code.not(a));
            case AND -> result(code.binary("and", a, b));
            case OR -> result(code.binary("or", a, b));
            case XOR -> result(code.binary("xor", a, b));
            case SHL -> result(code.binary("shl", a, shiftCount(b)));
            case SHR -> result(code.binary("lshr", ownBits(a), shiftCount(b)));
            case ASR ->
                result(code.binary(instruction.source(0).type().isSignedInteger() ? "ashr" : "lshr", a, shiftCount(b)));
            case ADD -> result(add(a, b));
            case MUL -> result(code.binary("mul", a, b));
            case MAC -> result(code.add(code.binary("mul", a, b), sources.get(2)));
            case MAD -> result(code.add(code.binary("mul", b, sources.get(2)), a));
            case AVG -> result(code.binary("ashr", code.add(code.add(a, b), 1), a.like(1)));
            case MACH -> {
                // The mul before it leaves a part of this product in the accumulator, for hardware to complete.
                Operand product = code.binary("mul", a, b);
                yield pair(code.binary("lshr", product, a.like(Integer.SIZE)), product);
            }
            case ADDC -> pair(code.add(a, b), code.compare("ult", code.add(a, b), a));
            case SUBB -> pair(code.binary("sub", a, b), code.compare("ult", a, b));
            case MATH -> divide(((EuInstruction.Function) instruction.extra()).function(), a, b);
            default -> result(bitOperation(a, b));
        };
    }

    private Operand bitOperation(Operand a, Operand b) {
        return switch (instruction.opcode()) {
            case CBIT -> code.intrinsic("ctpop", ownBits(a));
            case BFREV -> code.intrinsic("bitreverse", a);
            case LZD -> zeros("ctlz", a);
            case FBL -> firstBit("cttz", a);
            case FBH -> firstBit("ctlz", isSigned ? code.binary("xor", a, code.binary("ashr", a, a.like(31))) : a);
            case BFI1 -> code.binary("shl", code.add(code.binary("shl", a.like(1), shiftCount(a)), -1), shiftCount(b));
            case BFI2 -> {
                Operand placed = code.binary("shl", b, shiftCount(zeros("cttz", a)));
                yield code.binary("or", code.and(placed, a), code.and(sources.get(2), code.not(a)));
            }
            case BFE -> extractField(shiftCount(a), shiftCount(b), sources.get(2));
            default -> throw new IsaException("the emulator lacks this instruction for integers");
        };
    }

    private Operand extractField(Operand width, Operand offset, Operand value) {
        String shift = isSigned ? "ashr" : "lshr";
        Operand unused = shiftCount(code.binary("sub", width.like(Integer.SIZE), width));
        Operand field = code.binary(shift, code.binary("shl", code.binary(shift, value, offset), unused), unused);
        return code.select(code.compare("eq", width, 0), width.like(0), field);
    }

    /** Doubles divide 32-bit integers exactly, and in vectors. A division by zero gives all ones. */
    private Outcome divide(MathFunction function, Operand a, Operand b) {
        if (element.bits() == Long.SIZE) {
            throw new IsaException("the math unit divides only 32-bit integers");
        }
        Operand isZero = code.compare("eq", b, 0);
        String toReal = isSigned ? "sitofp" : "uitofp";
        Operand divisor = code.cast(toReal, code.select(isZero, b.like(1), b), F64);
        Operand real = code.binary("fdiv", code.cast(toReal, a, F64), divisor);
        Operand whole = isSigned
                ? code.value(a.type(), "freeze " + code.cast("fptosi", real, I32))
                : code.cast("fptoui", real, I32);
        Operand quotient = code.select(isZero, a.like(-1), whole);
        Operand remainder = code.select(isZero, a.like(-1), code.binary("sub", a, code.binary("mul", whole, b)));
        return switch (function) {
            case IQOT -> result(quotient);
            case IREM -> result(remainder);
            case IDIV -> pair(quotient, remainder);
            default -> throw new IsaException("the math unit has this function only for reals");
        };
    }

    private Operand add(Operand a, Operand b) {
        boolean hasNoRoom =
                instruction.saturates() && instruction.source(0).type().bits() == Long.SIZE;
        return hasNoRoom ? code.intrinsic(isSigned ? "sadd.sat" : "uadd.sat", a, b) : code.add(a, b);
    }

    private Operand zeros(String intrinsic, Operand value) {
        return code.intrinsic(intrinsic, value, Operand.constant(I1, 0));
    }

    private Operand firstBit(String intrinsic, Operand value) {
        return code.select(code.compare("eq", value, 0), value.like(-1), zeros(intrinsic, value));
    }

    private Operand shiftCount(Operand count) {
        boolean isLong = to.bits() == Long.SIZE || instruction.source(0).type().bits() == Long.SIZE;
        return code.and(count, count.like(isLong ? Long.SIZE - 1 : Integer.SIZE - 1));
    }

    /** The first source without its sign extension. */
    private Operand ownBits(Operand value) {
        int bits = instruction.source(0).type().bits();
        return bits >= element.bits() ? value : code.and(value, value.like((1L << bits) - 1));
    }

    private Operand modified(Operand raw, Argument source) {
        Operand value = code.resize(raw, element, source.type().isSignedInteger());
        if (instruction.opcode().isLogic()) {
            return source.modifier().isNegated() ? code.not(value) : value;
        }
        if (source.modifier().isAbsolute() && source.type().isSignedInteger()) {
            value = code.intrinsic("abs", value, Operand.constant(I1, 0));
        }
        return source.modifier().isNegated() ? code.binary("sub", value.like(0), value) : value;
    }

    private Operand test(Operand a, Operand b) {
        return conversions.test(instruction.condition(), a, b, isSigned);
    }

    private Outcome result(Operand value) {
        return Outcome.of(conversions.fromInteger(value, isSigned, to, instruction.saturates()));
    }

    private Outcome pair(Operand value, Operand second) {
        return new Outcome(result(value).value(), null, code.resize(second, Lanes.element(to), false));
    }

    private boolean isComparison() {
        return instruction.opcode() == Opcode.CMP || instruction.opcode() == Opcode.CMPN;
    }

    /** Whether it is a minimum or a maximum. */
    private boolean isChoice() {
        return instruction.opcode() == Opcode.SEL && instruction.condition() != Condition.NONE;
    }
}

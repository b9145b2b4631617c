package org.cruller.backend.passes;

import java.util.List;
import org.cruller.backend.ir.Comparison;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Detail;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;
import org.jspecify.annotations.Nullable;

/** Algebra on one pure instruction whose operands have been simplified. Every rule holds for all values. */
final class Identities {
    private Identities() {}

    /** A value that is there already and equals the instruction's. */
    static @Nullable Value existingValue(Instruction instruction) {
        Value x = instruction.operand(0);
        Value y = instruction.operands().getLast();
        Type type = instruction.type();
        boolean same = x == y;
        return switch (instruction.op()) {
            case ADD, OFFSET, UADD_SAT, SADD_SAT, USUB_SAT, SSUB_SAT -> is(y, 0) ? x : null;
            case SUB, XOR -> is(y, 0) ? x : same ? Constant.zero(type) : null;
            case SHL, LSHR, ASHR -> is(y, 0) || is(x, 0) ? x : null;
            case MUL -> is(y, 1) ? x : is(y, 0) ? y : null;
            case SDIV, UDIV -> is(y, 1) ? x : null;
            case SREM, UREM -> is(y, 1) ? Constant.zero(type) : null;
            case AND, UMIN -> is(y, -1) || same ? x : is(y, 0) ? y : null;
            case OR, UMAX -> is(y, 0) || same ? x : is(y, -1) ? y : null;
            case SMIN, SMAX -> same ? x : null;
            case SELECT -> selected(x, instruction.operand(1), y);
            case COMPARE -> compared((Comparison) instruction.detail(), type, x, y);
            case TRUNCATE -> isExtension(x) && source(x).type().equals(type) ? source(x) : null;
            case BITCAST ->
                x.type().equals(type)
                        ? x
                        : madeBy(x, Op.BITCAST) && source(x).type().equals(type) ? source(x) : null;
            default -> null;
        };
    }

    /** A new instruction that computes the same more cheaply, or in the form that other rules expect. */
    static @Nullable Instruction simplerForm(Instruction instruction) {
        Op op = instruction.op();
        Value x = instruction.operand(0);
        if (instruction.operands().size() == 1) {
            return joinedConversion(instruction, x);
        }
        Value y = instruction.operand(1);
        if (y instanceof Constant constant) {
            return constant.type().element().bits() <= Long.SIZE ? withConstant(instruction, x, constant) : null;
        }
        if (x instanceof Constant && instruction.detail() instanceof Comparison comparison) {
            return new Instruction(op, instruction.type(), comparison.swapped(), List.of(y, x), instruction.source());
        }
        return x instanceof Constant && isCommutative(op) ? like(instruction, op, y, x) : null;
    }

    private static @Nullable Value selected(Value condition, Value ifTrue, Value ifFalse) {
        if (condition instanceof Constant constant) {
            return constant.bits() != 0 ? ifTrue : ifFalse;
        }
        if (ifTrue.type().equals(condition.type()) && is(ifTrue, -1) && is(ifFalse, 0)) {
            return condition;
        }
        return ifTrue.equals(ifFalse) ? ifTrue : null;
    }

    private static @Nullable Value compared(Comparison comparison, Type type, Value x, Value y) {
        // A truth value that was widened is tested again, as when a built-in returns it as an int.
        if (comparison == Comparison.NE
                && is(y, 0)
                && isExtension(x)
                && source(x).type().equals(type)) {
            return source(x);
        }
        boolean same = x == y;
        return switch (comparison) {
            case EQ, SLE, SGE, ULE -> same ? new Constant(type, 1) : null;
            case NE, SLT, SGT, UGT -> same ? Constant.zero(type) : null;
            case UGE -> same || is(y, 0) ? new Constant(type, 1) : null;
            case ULT -> same || is(y, 0) ? Constant.zero(type) : null;
            default -> null;
        };
    }

    private static @Nullable Instruction joinedConversion(Instruction outer, Value x) {
        if (!(x instanceof Instruction inner)) {
            return null;
        }
        Op joined =
                switch (outer.op()) {
                    case ZERO_EXTEND -> inner.op() == Op.ZERO_EXTEND ? Op.ZERO_EXTEND : null;
                    case SIGN_EXTEND -> isExtension(inner) ? inner.op() : null;
                    case TRUNCATE -> {
                        if (!isExtension(inner) && inner.op() != Op.TRUNCATE) {
                            yield null;
                        }
                        yield source(inner).type().bits() > outer.type().bits() ? Op.TRUNCATE : inner.op();
                    }
                    default -> null;
                };
        return joined == null ? null : like(outer, joined, source(inner));
    }

    private static @Nullable Instruction withConstant(Instruction instruction, Value x, Constant y) {
        Op op = instruction.op();
        Type type = y.type();
        boolean associative = op == Op.ADD || op == Op.OFFSET || op == Op.AND || op == Op.OR || op == Op.XOR;
        if (associative && madeBy(x, op) && ((Instruction) x).operand(1) instanceof Constant first) {
            Constant both = Evaluator.evaluate(op, type, Detail.NONE, List.of(first, y));
            return both == null ? null : like(instruction, op, source(x), both);
        }
        boolean powerOfTwo = Long.bitCount(y.unsigned()) == 1;
        int logarithm = Long.numberOfTrailingZeros(y.bits());
        return switch (op) {
            case SUB -> like(instruction, Op.ADD, x, new Constant(type, -y.bits()));
            case MUL -> powerOfTwo ? like(instruction, Op.SHL, x, new Constant(type, logarithm)) : null;
            case UDIV -> powerOfTwo ? like(instruction, Op.LSHR, x, new Constant(type, logarithm)) : null;
            case UREM -> powerOfTwo ? like(instruction, Op.AND, x, new Constant(type, y.unsigned() - 1)) : null;
            default -> null;
        };
    }

    private static boolean isCommutative(Op op) {
        return switch (op) {
            case ADD, MUL, AND, OR, XOR, SMIN, SMAX, UMIN, UMAX, SADD_SAT, UADD_SAT, FADD, FMUL -> true;
            default -> false;
        };
    }

    private static Instruction like(Instruction original, Op op, Value... operands) {
        return new Instruction(op, original.type(), Detail.NONE, List.of(operands), original.source());
    }

    private static boolean is(Value value, long bits) {
        return value instanceof Constant constant && constant.bits() == bits;
    }

    private static boolean madeBy(Value value, Op op) {
        return value instanceof Instruction instruction && instruction.op() == op;
    }

    private static boolean isExtension(Value value) {
        return madeBy(value, Op.ZERO_EXTEND) || madeBy(value, Op.SIGN_EXTEND);
    }

    private static Value source(Value instruction) {
        return ((Instruction) instruction).operand(0);
    }
}

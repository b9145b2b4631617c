package org.cruller.backend.check;

import java.util.List;
import java.util.function.UnaryOperator;
import org.cruller.backend.ir.Builder;
import org.cruller.backend.ir.Combiner;
import org.cruller.backend.ir.Comparison;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;

/** Which bits of a result are uninitialised. Moving and masking bits is exact; in all else one such bit spoils all. */
final class ShadowRules {
    private final Builder builder;
    private final UnaryOperator<Value> shadows;

    ShadowRules(Builder builder, UnaryOperator<Value> shadows) {
        this.builder = builder;
        this.shadows = shadows;
    }

    Value of(Instruction instruction) {
        Type type = new Type.Int(instruction.type().bits());
        Op op = instruction.op();
        Value left = instruction.operand(0);
        Value right = instruction.operands().getLast();
        Value first = shadows.apply(left);
        return switch (op) {
            case BITCAST, FNEG, FABS -> first;
            case TRUNCATE, ZERO_EXTEND, SIGN_EXTEND, BYTE_SWAP, BIT_REVERSE -> builder.emit(op, type, first);
            case XOR -> builder.apply(Op.OR, first, shadows.apply(right));
            case AND, OR ->
                builder.apply(
                        Op.AND,
                        builder.apply(Op.OR, first, shadows.apply(right)),
                        builder.apply(Op.AND, letsThrough(op, left), letsThrough(op, right)));
            case SHL, LSHR, ASHR, SHUFFLE -> spoil(builder.apply(op, first, right), right);
            case SELECT ->
                spoil(builder.select(left, shadows.apply(instruction.operand(1)), shadows.apply(right)), left);
            case REDUCE, SCAN -> builder.emit(op, type, Combiner.OR, List.of(builder.resize(any(left), type, true)));
            default -> {
                Value shadow = Constant.zero(type);
                for (Value operand : instruction.operands()) {
                    shadow = spoil(shadow, operand);
                }
                yield shadow;
            }
        };
    }

    /** Whether any bit of the value is uninitialised. */
    Value any(Value value) {
        Value shadow = shadows.apply(value);
        return shadow.type().bits() == 1
                ? shadow
                : builder.compare(Comparison.NE, shadow, Constant.zero(shadow.type()));
    }

    /** The bits in which the operand does not settle the result by itself. */
    private Value letsThrough(Op op, Value operand) {
        Value neutral = op == Op.AND ? operand : builder.apply(Op.XOR, operand, new Constant(operand.type(), -1));
        return builder.apply(Op.OR, neutral, shadows.apply(operand));
    }

    private Value spoil(Value shadow, Value by) {
        return builder.apply(Op.OR, shadow, builder.resize(any(by), shadow.type(), true));
    }
}

package org.cruller.backend.passes;

import org.cruller.backend.ir.Builder;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;
import org.jspecify.annotations.Nullable;

/**
 * Brings back the 32-bit arithmetic of {@code int i = get_global_id(0) * n}, which LLVM moves to the high half of a
 * 64-bit value and then shifts down, or for a {@code uint} masks. Narrow values take half the SIMD registers,
 * and show where an index may wrap.
 */
public final class NarrowIndices {
    private static final int HALF = Integer.SIZE;
    private static final int DEEPEST_EXPRESSION = 6;

    private NarrowIndices() {}

    public static boolean run(Function function) {
        return Rewriter.rewrite(function, NarrowIndices::narrow);
    }

    private static @Nullable Value narrow(Instruction instruction, Builder builder) {
        if (!instruction.type().equals(Type.I64)) {
            return null;
        }
        if (instruction.op() == Op.AND
                && instruction.operand(1) instanceof Constant mask
                && mask.bits() >>> HALF == 0) {
            Value low = builder.apply(
                    Op.AND, builder.resize(instruction.operand(0), Type.I32, false), Constant.i32((int) mask.bits()));
            return builder.resize(low, Type.I64, false);
        }
        if (instruction.op() != Op.ASHR
                || !(instruction.operand(1) instanceof Constant count)
                || count.bits() <= 0
                || count.bits() > HALF
                || !hasZeroLowHalf(instruction.operand(0), DEEPEST_EXPRESSION)) {
            return null;
        }
        Value index = builder.resize(highHalf(builder, instruction.operand(0), DEEPEST_EXPRESSION), Type.I64, true);
        return builder.apply(Op.SHL, index, Constant.i64(HALF - count.bits()));
    }

    private static boolean hasZeroLowHalf(Value value, int depth) {
        if (value instanceof Constant constant) {
            return (int) constant.bits() == 0;
        }
        if (depth == 0 || !(value instanceof Instruction step)) {
            return false;
        }
        return switch (step.op()) {
            case SHL -> step.operand(1) instanceof Constant count && count.bits() >= HALF && count.bits() < Long.SIZE;
            case ADD, SUB -> hasZeroLowHalf(step.operand(0), depth - 1) && hasZeroLowHalf(step.operand(1), depth - 1);
            case MUL -> hasZeroLowHalf(step.operand(0), depth - 1) || hasZeroLowHalf(step.operand(1), depth - 1);
            default -> false;
        };
    }

    private static Value highHalf(Builder builder, Value value, int depth) {
        if (value instanceof Constant constant) {
            return Constant.i32((int) (constant.bits() >> HALF));
        }
        Instruction step = (Instruction) value;
        Value left = step.operand(0);
        Value right = step.operand(1);
        if (step.op() == Op.SHL) {
            Constant count = Constant.i32((int) ((Constant) right).bits() - HALF);
            return builder.apply(Op.SHL, builder.resize(left, Type.I32, false), count);
        }
        boolean leftIsHigh = step.op() != Op.MUL || hasZeroLowHalf(left, depth - 1);
        boolean rightIsHigh = step.op() != Op.MUL || !leftIsHigh;
        return builder.apply(
                step.op(),
                leftIsHigh ? highHalf(builder, left, depth - 1) : builder.resize(left, Type.I32, false),
                rightIsHigh ? highHalf(builder, right, depth - 1) : builder.resize(right, Type.I32, false));
    }
}

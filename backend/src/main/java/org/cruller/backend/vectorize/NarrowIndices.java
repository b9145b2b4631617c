package org.cruller.backend.vectorize;

import static org.cruller.backend.ir.Type.I32;
import static org.cruller.backend.ir.Type.I64;

import java.util.HashMap;
import org.cruller.backend.ir.Builder;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Value;
import org.jspecify.annotations.Nullable;

/**
 * Turns the 64-bit shifts and masks that clang makes of {@code (int) x} and {@code (uint) x} back into extensions of 32
 * bits. Such an index fits twice the lanes in a register, and its shape can be followed.
 */
final class NarrowIndices {
    private static final int DEEPEST = 4;

    private NarrowIndices() {}

    static void run(Function function) {
        Rewriter.rewrite(function, new HashMap<>(), NarrowIndices::replace);
    }

    private static @Nullable Value replace(Instruction instruction, Builder builder) {
        if ((instruction.op() != Op.AND && instruction.op() != Op.ASHR)
                || instruction.type().bits() != Long.SIZE
                || !(instruction.operand(1) instanceof Constant constant)) {
            return null;
        }
        Value wide = instruction.operand(0);
        if (instruction.op() == Op.AND) {
            return constant.bits() >>> Integer.SIZE != 0
                    ? null
                    : builder.resize(builder.apply(Op.AND, builder.resize(wide, I32, false), Constant.i32((int) constant.bits())), I64, false);
        }
        if (constant.bits() < 1 || constant.bits() > Integer.SIZE || !hasEmptyLowHalf(wide, DEEPEST)) {
            return null;
        }
        Value index = builder.resize(highHalf(wide, builder), I64, true);
        return builder.apply(Op.SHL, index, Constant.i64(Integer.SIZE - constant.bits()));
    }

    private static boolean hasEmptyLowHalf(Value value, int depth) {
        if (value instanceof Constant constant) {
            return (int) constant.bits() == 0;
        }
        return depth > 0
                && value instanceof Instruction made
                && switch (made.op()) {
                    case SHL -> made.operand(1) instanceof Constant count && count.bits() >> 5 == 1;
                    case MUL -> hasEmptyLowHalf(made.operand(1), depth - 1);
                    case ADD, SUB -> hasEmptyLowHalf(made.operand(0), depth - 1) && hasEmptyLowHalf(made.operand(1), depth - 1);
                    default -> false;
                };
    }

    private static Value highHalf(Value value, Builder builder) {
        if (value instanceof Constant constant) {
            return Constant.i32((int) (constant.bits() >> Integer.SIZE));
        }
        Instruction made = (Instruction) value;
        return switch (made.op()) {
            case SHL -> builder.apply(
                    Op.SHL,
                    builder.resize(made.operand(0), I32, false),
                    Constant.i32((int) ((Constant) made.operand(1)).bits() - Integer.SIZE));
            case MUL -> builder.apply(Op.MUL, builder.resize(made.operand(0), I32, false), highHalf(made.operand(1), builder));
            default -> builder.apply(made.op(), highHalf(made.operand(0), builder), highHalf(made.operand(1), builder));
        };
    }
}

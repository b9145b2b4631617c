package org.cruller.backend.vectorize;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cruller.backend.abi.SubGroups;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;
import org.cruller.backend.ir.WorkItem;
import org.jspecify.annotations.Nullable;

/**
 * Bounds on integers, which hold wherever control goes and in inactive lanes too. Bounds checks are dropped on their
 * word, so nothing here may rest on what OpenCL C leaves undefined.
 */
final class Ranges {
    // Sums of two bounds this small cannot overflow a long.
    private static final long SMALL = 1L << 61;

    private final Map<Value, Range> known = new HashMap<>();
    private final Divergence.Sources sources;

    /** @param blocks each after its dominators */
    Ranges(List<Block> blocks, Divergence.Sources sources) {
        this.sources = sources;
        for (Block block : blocks) {
            for (Instruction instruction : block.instructions()) {
                if (instruction.type() instanceof Type.Int type && type.bits() <= Long.SIZE) {
                    Range range = derive(instruction);
                    Range all = Range.of(type);
                    if (range != null && range.isWithin(all.low(), all.high())) {
                        known.put(instruction, range);
                    }
                }
            }
        }
    }

    Range of(Value value) {
        if (value instanceof Constant constant) {
            return new Range(constant.bits(), constant.bits());
        }
        Range range = known.get(value);
        return range != null ? range : Range.of(value.type());
    }

    private @Nullable Range derive(Instruction instruction) {
        List<Value> operands = instruction.operands();
        if (instruction.detail() instanceof WorkItem question) {
            return sources.range(question);
        }
        if (instruction.op() == Op.SUB_GROUP_LANE) {
            return new Range(0, SubGroups.SIZES.getLast() - 1);
        }
        if (operands.isEmpty() || operands.getFirst().type().bits() > Long.SIZE) {
            return null;
        }
        Range left = of(operands.getFirst());
        Range right = of(operands.getLast());
        int bits = operands.getFirst().type().bits();
        return switch (instruction.op()) {
            case SIGN_EXTEND, TRUNCATE -> left;
            case ZERO_EXTEND -> left.low() >= 0 ? left : new Range(0, (1L << bits) - 1);
            case SELECT -> of(operands.get(1)).union(right);
            case CLZ, CTZ, POPCOUNT -> new Range(0, bits);
            case SMIN -> new Range(Math.min(left.low(), right.low()), Math.min(left.high(), right.high()));
            case SMAX -> new Range(Math.max(left.low(), right.low()), Math.max(left.high(), right.high()));
            case AND, UMIN -> atMostEither(left, right);
            case UREM -> right.low() > 0 ? atMostEither(left, new Range(0, right.high() - 1)) : null;
            case SREM -> right.low() > 0 ? new Range(left.low() < 0 ? 1 - right.high() : 0, right.high() - 1) : null;
            case LSHR, ASHR -> shiftRight(instruction.op(), left, right, bits);
            case ADD, SUB, MUL, SHL, UDIV, SDIV, OR, XOR ->
                left.isWithin(-SMALL, SMALL) && right.isWithin(-SMALL, SMALL)
                        ? arithmetic(instruction.op(), left, right, bits)
                        : null;
            default -> null;
        };
    }

    private static @Nullable Range atMostEither(Range left, Range right) {
        if (left.low() < 0 && right.low() < 0) {
            return null;
        }
        long most = Math.min(
                left.low() < 0 ? Long.MAX_VALUE : left.high(), right.low() < 0 ? Long.MAX_VALUE : right.high());
        return new Range(0, most);
    }

    private static @Nullable Range shiftRight(Op op, Range value, Range count, int bits) {
        if (count.low() != count.high() || !count.isWithin(1, bits - 1)) {
            return null;
        }
        return op == Op.ASHR || value.low() >= 0
                ? new Range(value.low() >> count.low(), value.high() >> count.low())
                : new Range(0, -1L >>> (Long.SIZE - bits) >>> count.low());
    }

    private static @Nullable Range arithmetic(Op op, Range left, Range right, int bits) {
        boolean natural = left.low() >= 0 && right.low() >= 0;
        return switch (op) {
            case ADD -> new Range(left.low() + right.low(), left.high() + right.high());
            case SUB -> new Range(left.low() - right.high(), left.high() - right.low());
            case MUL -> product(left, right);
            case SHL ->
                right.isWithin(0, Math.min(bits - 1, 60))
                        ? product(left, new Range(1L << right.low(), 1L << right.high()))
                        : null;
            case UDIV, SDIV -> natural && right.low() > 0 ? new Range(0, left.high() / right.low()) : null;
            default -> natural ? new Range(0, (Long.highestOneBit(left.high() | right.high() | 1) << 1) - 1) : null;
        };
    }

    private static @Nullable Range product(Range left, Range right) {
        if (magnitude(left) * magnitude(right) > SMALL) {
            return null;
        }
        return scaled(left, right.low()).union(scaled(left, right.high()));
    }

    private static double magnitude(Range range) {
        return (double) Math.max(Math.abs(range.low()), Math.abs(range.high()));
    }

    private static Range scaled(Range range, long factor) {
        return factor >= 0
                ? new Range(range.low() * factor, range.high() * factor)
                : new Range(range.high() * factor, range.low() * factor);
    }
}

package org.cruller.backend.vectorize;

import java.util.List;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;

/** The shape of a pure operation's result, from those of its operands. {@code Guards} tests the likely ones. */
final class ShapeRules {
    /** A divisor of this many vectors' spans, or more, spoils few enough vectors. */
    private static final int SURE_SPANS = 16;

    private ShapeRules() {}

    static Shape of(Instruction instruction, List<Shape> operands, Ranges ranges, int lanes) {
        Shape.Kind trust = Shape.Kind.AFFINE;
        boolean flat = true;
        for (Shape operand : operands) {
            if (operand.isVarying()) {
                return Shape.VARYING;
            }
            trust = weaker(trust, operand.kind());
            flat &= operand.stride() == 0;
        }
        if (trust == Shape.Kind.AFFINE && flat) {
            return Shape.UNIFORM;
        }
        if (!(instruction.type() instanceof Type.Int type) || type.bits() > Long.SIZE) {
            return Shape.VARYING;
        }
        Shape shape = flat ? Shape.likely(0) : strided(instruction, operands, lanes);
        if (!flat && !shape.isVarying() && neverWraps(instruction, ranges)) {
            shape = Shape.affine(shape.stride());
        }
        if (shape.isVarying() || (type.bits() == 1 && (shape.stride() != 0 || shape.isAffine()))) {
            return Shape.VARYING;
        }
        return new Shape(weaker(trust, shape.kind()), new Constant(type, shape.stride()).bits());
    }

    private static Shape.Kind weaker(Shape.Kind one, Shape.Kind other) {
        return one.compareTo(other) > 0 ? one : other;
    }

    private static Shape strided(Instruction instruction, List<Shape> operands, int lanes) {
        long left = operands.getFirst().stride();
        long right = operands.getLast().stride();
        Constant constant = instruction.operands().getLast() instanceof Constant last ? last : null;
        int bits = instruction.operand(0).type().bits();
        return switch (instruction.op()) {
            case ADD -> Shape.affine(left + right);
            case SUB -> Shape.affine(left - right);
            case MUL -> {
                if (instruction.operand(0) instanceof Constant factor) {
                    yield Shape.affine(right * factor.bits());
                }
                yield constant == null ? Shape.VARYING : Shape.affine(left * constant.bits());
            }
            case SHL ->
                constant != null && isShift(constant, bits) ? Shape.affine(left << constant.bits()) : Shape.VARYING;
            case XOR -> constant != null && constant.bits() == -1 ? Shape.affine(-left) : Shape.VARYING;
            case TRUNCATE -> Shape.affine(left);
            case COMPARE -> Shape.likely(0);
            case SELECT -> select(operands);
            default -> isShort(left | right, bits, lanes) ? guarded(instruction, left, right, lanes) : Shape.VARYING;
        };
    }

    // A likely stride that fails costs more than a gather, so it is claimed only where most vectors will pass.
    private static Shape guarded(Instruction instruction, long left, long right, int lanes) {
        Constant constant = instruction.operands().getLast() instanceof Constant last ? last : null;
        long span = Math.abs(left) * lanes;
        boolean wideDivisor = left > 0 && right == 0 && (constant == null || constant.bits() >= span);
        Shape.Kind divided =
                constant == null || (constant.bits() < SURE_SPANS * span && Long.bitCount(constant.bits()) > 1)
                        ? Shape.Kind.GUESSED
                        : Shape.Kind.LIKELY;
        return switch (instruction.op()) {
            case SIGN_EXTEND, ZERO_EXTEND -> Shape.likely(left);
            case SMIN, SMAX, UMIN, UMAX -> left == 0 || right == 0 ? Shape.likely(left + right) : Shape.VARYING;
            case UREM, SREM -> wideDivisor ? new Shape(divided, left) : Shape.VARYING;
            case UDIV, SDIV -> wideDivisor ? new Shape(divided, 0) : Shape.VARYING;
            case LSHR, ASHR -> {
                if (constant == null) {
                    yield wideDivisor ? Shape.guessed(0) : Shape.VARYING;
                }
                if (!isShift(constant, instruction.type().bits())) {
                    yield Shape.VARYING;
                }
                yield Long.numberOfTrailingZeros(left) >= constant.bits()
                        ? Shape.likely(left >> constant.bits())
                        : (1L << constant.bits()) >= span ? Shape.likely(0) : Shape.VARYING;
            }
            case AND -> {
                if (left + right <= 0 || (left != 0 && right != 0)) {
                    yield Shape.VARYING;
                }
                if (constant == null) {
                    yield Shape.guessed(isHighMask(instruction.operand(left == 0 ? 0 : 1)) ? 0 : left + right);
                }
                long changing = (Long.highestOneBit(span - 1) << 1) - Long.lowestOneBit(left);
                long kept = constant.bits() & changing;
                yield kept == changing ? Shape.likely(left) : kept == 0 ? Shape.likely(0) : Shape.VARYING;
            }
            default -> Shape.VARYING;
        };
    }

    /** Whether the mask is written as {@code -n}, {@code ~n} or {@code x << n}, rather than as {@code n - 1}. */
    private static boolean isHighMask(Value mask) {
        if (!(mask instanceof Instruction instruction)) {
            return false;
        }
        return switch (instruction.op()) {
            case SUB -> instruction.operand(0) instanceof Constant;
            case SHL -> true;
            case XOR -> !isHighMask(instruction.operand(0));
            case SIGN_EXTEND, ZERO_EXTEND -> isHighMask(instruction.operand(0));
            default -> false;
        };
    }

    private static Shape select(List<Shape> operands) {
        long ifTrue = operands.get(1).stride();
        long ifFalse = operands.get(2).stride();
        if (operands.getFirst().isUniform()) {
            return ifTrue == ifFalse ? Shape.affine(ifTrue) : Shape.VARYING;
        }
        return ifTrue == ifFalse || ifTrue == 0 || ifFalse == 0 ? Shape.likely(ifTrue | ifFalse) : Shape.VARYING;
    }

    private static boolean neverWraps(Instruction instruction, Ranges ranges) {
        if (instruction.op() != Op.SIGN_EXTEND && instruction.op() != Op.ZERO_EXTEND) {
            return false;
        }
        Value narrow = instruction.operand(0);
        Range range = ranges.of(narrow);
        long half = 1L << (narrow.type().bits() - 1);
        return (range.low() >= 0 || instruction.op() == Op.SIGN_EXTEND) && range.high() - range.low() < half;
    }

    private static boolean isShift(Constant count, int bits) {
        return count.bits() >= 0 && count.bits() < Math.min(bits, Long.SIZE - 1);
    }

    // Whether all lanes lie within a quarter of the type's range, so that the first and last show any wrap.
    private static boolean isShort(long stride, int bits, int lanes) {
        return bits >= 8
                && bits <= Long.SIZE
                && stride != Long.MIN_VALUE
                && Math.abs(stride) <= (1L << (bits - 2)) / lanes;
    }
}

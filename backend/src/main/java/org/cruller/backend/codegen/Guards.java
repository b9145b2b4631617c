package org.cruller.backend.codegen;

import static org.cruller.backend.ir.Type.I1;

import java.util.ArrayList;
import java.util.List;
import org.cruller.backend.ir.Comparison;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.vectorize.Shape;

/** Writes the tests that tell whether a value has the stride that {@code ShapeRules} found likely. */
final class Guards {
    private final Code code;
    private final Arithmetic arithmetic;
    private final int lanes;

    Guards(Code code, Arithmetic arithmetic, int lanes) {
        this.code = code;
        this.arithmetic = arithmetic;
        this.lanes = lanes;
    }

    Strided apply(Instruction instruction, Shape shape, List<Strided> operands) {
        List<Operand> bases = new ArrayList<>();
        Operand guard = Operand.TRUE;
        boolean flat = true;
        for (Strided operand : operands) {
            bases.add(operand.base());
            guard = code.and(guard, operand.guard());
            flat &= operand.stride() == 0;
        }
        Operand base = arithmetic.apply(instruction, bases);
        if (!flat && !shape.isAffine()) {
            guard = code.and(guard, ownTest(instruction, shape.stride(), operands, base));
        }
        return new Strided(base, shape.stride(), guard);
    }

    private Operand ownTest(Instruction instruction, long stride, List<Strided> operands, Operand base) {
        Strided left = operands.getFirst();
        Strided right = operands.getLast();
        Op op = instruction.op();
        return switch (op) {
            case SIGN_EXTEND, ZERO_EXTEND -> keepsOrder(left, op == Op.SIGN_EXTEND);
            case SMIN, SMAX, UMIN, UMAX ->
                left.stride() != 0 ? winsEverywhere(op, left, right) : winsEverywhere(op, right, left);
            case UREM, UDIV, SREM, SDIV -> hasOneQuotient(left, right, op == Op.SREM || op == Op.SDIV);
            case LSHR, ASHR -> {
                Operand ordered = keepsOrder(left, op == Op.ASHR);
                yield stride != 0
                        ? ordered
                        : code.and(
                                ordered,
                                code.compare(
                                        "eq", base, arithmetic.apply(instruction, List.of(last(left), right.base()))));
            }
            case AND ->
                left.stride() != 0
                        ? staysInField(left, right.base(), stride != 0)
                        : staysInField(right, left.base(), stride != 0);
            case COMPARE -> hasOneAnswer(instruction, left, right, base);
            case SELECT ->
                operands.get(1).stride() == right.stride()
                        ? Operand.TRUE
                        : right.stride() == 0 ? left.base() : code.not(left.base());
            default -> Operand.TRUE;
        };
    }

    /** Whether no lane wraps round, so that all lie between the first and the last. */
    private Operand keepsOrder(Strided value, boolean signed) {
        if (value.stride() == 0) {
            return Operand.TRUE;
        }
        int bits = value.base().type().bits();
        if (bits > Long.SIZE || Math.abs((double) value.stride()) * lanes >= Math.scalb(1.0, bits - 1)) {
            return Operand.constant(I1, 0);
        }
        long least = signed ? -1L << (bits - 1) : 0;
        long span = value.stride() * (lanes - 1);
        return span > 0
                ? code.compare(signed ? "sle" : "ule", value.base(), least - 1 - span)
                : code.compare(signed ? "sge" : "uge", value.base(), least - span);
    }

    private Operand winsEverywhere(Op op, Strided value, Strided limit) {
        boolean signed = op == Op.SMIN || op == Op.SMAX;
        boolean smaller = op == Op.SMIN || op == Op.UMIN;
        Operand nearest = smaller == (value.stride() > 0) ? last(value) : value.base();
        String predicate = (signed ? "s" : "u") + (smaller ? "le" : "ge");
        return code.and(keepsOrder(value, signed), code.compare(predicate, nearest, limit.base()));
    }

    private Operand hasOneQuotient(Strided value, Strided divisor, boolean signed) {
        Operand test = keepsOrder(value, signed);
        if (signed) {
            test = code.and(test, code.compare("sge", code.binary("or", value.base(), divisor.base()), 0));
        }
        Operand safe = code.intrinsic("umax", divisor.base(), divisor.base().like(1));
        Operand room = code.binary("sub", safe, code.binary("urem", value.base(), safe));
        return code.and(test, code.compare("ugt", room, value.stride() * (lanes - 1)));
    }

    // The field runs from the stride's lowest bit up through the bits that the mask keeps, or those that it clears.
    private Operand staysInField(Strided value, Operand mask, boolean keeps) {
        long lowest = Long.lowestOneBit(value.stride());
        Operand unlike = code.and(keeps ? code.not(mask) : mask, mask.like(-lowest));
        Operand field = code.add(code.and(unlike, code.multiply(unlike, -1)), -lowest);
        Operand room = code.and(code.not(value.base()), field);
        return code.compare("uge", room, value.stride() * (lanes - 1));
    }

    private Operand hasOneAnswer(Instruction compare, Strided left, Strided right, Operand first) {
        Comparison relation = (Comparison) compare.detail();
        if (relation == Comparison.EQ || relation == Comparison.NE) {
            long stride = new Constant(left.base().type(), left.stride() - right.stride()).bits();
            Strided gap = new Strided(code.binary("sub", left.base(), right.base()), stride, Operand.TRUE);
            Operand nearest = stride > 0 ? gap.base() : last(gap);
            return stride == 0 ? Operand.TRUE : code.and(keepsOrder(gap, false), code.compare("ne", nearest, 0));
        }
        boolean signed = Arithmetic.predicate(relation).startsWith("s");
        Operand agree = code.compare("eq", first, arithmetic.apply(compare, List.of(last(left), last(right))));
        return code.and(code.and(keepsOrder(left, signed), keepsOrder(right, signed)), agree);
    }

    private Operand last(Strided value) {
        return code.add(value.base(), value.stride() * (lanes - 1));
    }
}

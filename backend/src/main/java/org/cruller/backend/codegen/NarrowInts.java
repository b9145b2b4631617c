package org.cruller.backend.codegen;

import static org.cruller.backend.ir.Type.I32;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;
import org.cruller.backend.vectorize.Divergence;
import org.jspecify.annotations.Nullable;

/**
 * Keeps bytes and shorts in the lanes of ints, if that is where they came from. clang narrows whatever it can, but
 * packing a vector and spreading it out again takes more than the few operations in between.
 */
record NarrowInts(Code code, Divergence divergence) {
    private static final int DEEPEST = 6;

    /** The result, worked out in ints; null unless an operand is held in them and the operation suits. */
    @Nullable
    Operand apply(Instruction instruction, List<Operand> operands) {
        if (!isNarrow(instruction.type()) || !hasCutOperand(operands)) {
            return null;
        }
        Op op = instruction.op();
        Operand first = operands.getFirst();
        Operand last = operands.getLast();
        int bits = instruction.type().bits();
        Operand wide =
                switch (op) {
                    case ADD, SUB, MUL, AND, OR, XOR ->
                        code.binary(Arithmetic.lowerCase(op), loose(first), loose(last));
                    case SELECT -> code.select(first, loose(operands.get(1)), loose(last));
                    case SHL, LSHR, ASHR -> {
                        Operand count = loose(last);
                        Operand shifted = op == Op.SHL ? loose(first) : code.resize(first, I32, op == Op.ASHR);
                        yield code.binary(Arithmetic.lowerCase(op), shifted, code.and(count, count.like(bits - 1)));
                    }
                    case SMIN, SMAX, UMIN, UMAX -> {
                        boolean signed = op == Op.SMIN || op == Op.SMAX;
                        yield code.intrinsic(
                                Arithmetic.lowerCase(op),
                                code.resize(first, I32, signed),
                                code.resize(last, I32, signed));
                    }
                    default -> null;
                };
        return wide == null ? null : code.resize(wide, instruction.type(), false);
    }

    /** Whether a phi's lanes are best kept as ints. */
    boolean widens(Instruction phi) {
        return isNarrow(phi.type()) && divergence.shape(phi).isVarying() && !isPacked(phi, new HashSet<>(), 0);
    }

    /** The ints whose low bits are the narrow vector's lanes. */
    Operand loose(Operand narrow) {
        Operand whole = code.uncut(narrow);
        return isNarrow(whole.type().element()) ? code.resize(narrow, I32, false) : whole;
    }

    private boolean hasCutOperand(List<Operand> operands) {
        for (Operand operand : operands) {
            if (isNarrow(operand.type().element())
                    && !isNarrow(code.uncut(operand).type().element())) {
                return true;
            }
        }
        return false;
    }

    /** Whether it comes only of loads whose lanes lie side by side. */
    private boolean isPacked(Value value, Set<Value> seen, int depth) {
        if (!(value instanceof Instruction instruction)
                || divergence.isUniform(value)
                || !seen.add(value)
                || value.type().bits() == 1) {
            return true;
        }
        if (!isNarrow(value.type()) || depth > DEEPEST || instruction.op().effect() != Op.Effect.NONE) {
            return instruction.op() == Op.LOAD
                    && divergence.shape(instruction.operand(1)).stride()
                            == value.type().bytes()
                    && isNarrow(value.type());
        }
        for (Value operand : instruction.operands()) {
            if (!isPacked(operand, seen, depth + 1)) {
                return false;
            }
        }
        return true;
    }

    private static boolean isNarrow(Type type) {
        return type instanceof Type.Int && (type.bits() == Byte.SIZE || type.bits() == Short.SIZE);
    }
}

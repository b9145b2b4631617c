package org.cruller.backend.codegen;

import static org.cruller.backend.codegen.Operand.i64;

import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Value;
import org.cruller.backend.vectorize.Region;
import org.jspecify.annotations.Nullable;

/**
 * The bounds check of a single lane, made on the index of an element and not on its offset. The processor then does the
 * scaling, and LLVM can take the check out of a loop that counts the index.
 */
record IndexCheck(Code code, Values values) {
    private static final int DEEPEST = 4;

    /** Leaves for the label unless that many bytes are in bounds, and gives their address. Null if no index shows. */
    @Nullable
    Operand place(Access access, long bytes, String otherwise) {
        long unit = Math.min(Long.lowestOneBit(bytes), Long.BYTES);
        Operand index = access.region() instanceof Region.Surface ? inUnits(access.offset(), unit, 0) : null;
        if (index == null) {
            return null;
        }
        // LLVM must see that the count is not negative.
        Operand size = code.intrinsic("umin", access.size(), i64(Long.MAX_VALUE));
        Operand count = code.binary("udiv", code.intrinsic("usub.sat", size, i64(bytes - unit)), i64(unit));
        code.expect(code.compare("ult", index, count), otherwise);
        return code.value(
                Operand.POINTER, "getelementptr inbounds i" + unit * Byte.SIZE + ", " + access.base() + ", " + index);
    }

    /** A number that, times the unit, wraps to the offset. */
    private @Nullable Operand inUnits(Value offset, long unit, int depth) {
        if (unit == 1) {
            return values.strided(offset).base();
        }
        if (offset instanceof Constant known) {
            return known.bits() % unit == 0 ? i64(known.bits() / unit) : null;
        }
        if (!(offset instanceof Instruction instruction) || depth > DEEPEST) {
            return null;
        }
        Op op = instruction.op();
        if (op == Op.ADD) {
            Operand left = inUnits(instruction.operand(0), unit, depth + 1);
            Operand right = inUnits(instruction.operand(1), unit, depth + 1);
            return left == null || right == null ? null : code.add(left, right);
        }
        if ((op == Op.SHL || op == Op.MUL) && instruction.operand(1) instanceof Constant by) {
            long factor = op == Op.MUL ? by.bits() : 1L << by.bits();
            return factor % unit == 0
                    ? code.multiply(values.strided(instruction.operand(0)).base(), factor / unit)
                    : null;
        }
        return null;
    }
}

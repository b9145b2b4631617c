package org.cruller.backend.vectorize;

import java.util.LinkedHashMap;
import java.util.Map;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Value;
import org.jspecify.annotations.Nullable;

/**
 * An offset as a constant plus multiples of other values. It sees through one widening of an int, the one that an
 * access's last index has, so two forms compare truly only within {@link #reach}, where that int cannot have wrapped.
 */
public final class LinearForm {
    private static final int DEEPEST = 6;
    private static final long LARGEST_SCALE = 1 << 20;

    private final Map<Value, Long> terms = new LinkedHashMap<>();
    private long constant;
    private @Nullable Op widening;
    private long widenedScale;

    public LinearForm(Value offset) {
        constant = add(offset, 1, 0);
    }

    /** Each value's factor. The ints among them are taken before they are widened. */
    public Map<Value, Long> terms() {
        return terms;
    }

    public long constant() {
        return constant;
    }

    /** How many bytes of a region the form holds for. */
    public long reach() {
        return widening == null ? Long.MAX_VALUE : widenedScale << (Integer.SIZE - 1);
    }

    /** Whether the two are the same but for their constants. */
    public boolean isParallelTo(LinearForm other) {
        return widening == other.widening && widenedScale == other.widenedScale && terms.equals(other.terms);
    }

    /** Takes in a multiple of the value, and gives the constant in it, which is yet to be scaled. */
    private long add(Value value, long scale, int depth) {
        if (value instanceof Constant known) {
            return known.bits();
        }
        if (depth < DEEPEST
                && value instanceof Instruction instruction
                && instruction.op().isPure()) {
            Long inner = open(instruction, scale, depth + 1);
            if (inner != null) {
                return inner;
            }
        }
        terms.merge(value, scale, Long::sum);
        return 0;
    }

    private @Nullable Long open(Instruction instruction, long scale, int depth) {
        Op op = instruction.op();
        if (op == Op.ADD || op == Op.SUB) {
            long sign = op == Op.ADD ? 1 : -1;
            long right = sign * add(instruction.operand(1), sign * scale, depth);
            return right + add(instruction.operand(0), scale, depth);
        }
        if ((op == Op.MUL || op == Op.SHL) && instruction.operand(1) instanceof Constant by) {
            long factor = op == Op.MUL
                    ? by.bits()
                    : 1L << (by.bits() & (instruction.type().bits() - 1));
            return factor * add(instruction.operand(0), scale * factor, depth);
        }
        if ((op == Op.SIGN_EXTEND || op == Op.ZERO_EXTEND)
                && widening == null
                && instruction.operand(0).type().bits() == Integer.SIZE
                && scale > 0
                && scale <= LARGEST_SCALE) {
            widening = op;
            widenedScale = scale;
            return (long) (int) add(instruction.operand(0), scale, 0);
        }
        return null;
    }
}

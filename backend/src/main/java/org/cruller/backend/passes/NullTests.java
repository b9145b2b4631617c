package org.cruller.backend.passes;

import java.util.HashMap;
import java.util.Map;
import org.cruller.backend.ir.Builder;
import org.cruller.backend.ir.Comparison;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Global;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Parameter;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;
import org.jspecify.annotations.Nullable;

/**
 * Tests a pointer for null by what it was derived from: a variable never is, and an argument is for all work-items or for
 * none. Every use of {@code to_global} ends in such a test, which would otherwise part the lanes.
 */
public final class NullTests {
    private NullTests() {}

    public static boolean run(Function function) {
        Map<Value, Value> replacements = new HashMap<>();
        Rewriter.rewrite(function, replacements, NullTests::replace);
        return !replacements.isEmpty();
    }

    private static @Nullable Value replace(Instruction test, Builder builder) {
        if ((test.detail() != Comparison.EQ && test.detail() != Comparison.NE)
                || !(test.operand(0).type() instanceof Type.Pointer)
                || !(test.operand(1) instanceof Constant other && other.bits() == 0)) {
            return null;
        }
        Value origin = test.operand(0);
        while (origin instanceof Instruction step
                && (step.op() == Op.OFFSET || step.op() == Op.BITCAST)
                && step.operand(0).type() instanceof Type.Pointer) {
            origin = step.operand(0);
        }
        if (origin instanceof Global || (origin instanceof Instruction made && made.op() == Op.ALLOCATE)) {
            return test.detail() == Comparison.EQ ? Constant.FALSE : Constant.TRUE;
        }
        return origin instanceof Parameter && origin != test.operand(0)
                ? builder.compare((Comparison) test.detail(), origin, Constant.zero(origin.type()))
                : null;
    }
}

package org.cruller.backend.passes;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cruller.backend.ir.Comparison;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Parameter;
import org.cruller.backend.ir.SourceLine;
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
        Insertions insertions = new Insertions();
        Map<Value, Value> replacements = new HashMap<>();
        for (Instruction test : function.instructions()) {
            Value answer = isNullTest(test) ? answer(test, insertions) : null;
            if (answer != null) {
                replacements.put(test, answer);
            }
        }
        if (replacements.isEmpty()) {
            return false;
        }
        insertions.applyTo(function);
        function.replaceInstructions(replacements);
        return true;
    }

    private static boolean isNullTest(Instruction test) {
        return (test.detail() == Comparison.EQ || test.detail() == Comparison.NE)
                && test.operand(0).type() instanceof Type.Pointer
                && !(test.operand(0) instanceof Parameter)
                && test.operand(1) instanceof Constant other
                && other.bits() == 0;
    }

    private static @Nullable Value answer(Instruction test, Insertions insertions) {
        Derivation pointer = Derivation.of(test.operand(0));
        if (pointer == null) {
            return null;
        }
        Map<Value, Value> answers = new HashMap<>();
        for (Value origin : pointer.origins()) {
            if (origin instanceof Instruction made && made.op() != Op.ALLOCATE) {
                return null;
            }
            boolean holds = (origin instanceof Constant) == (test.detail() == Comparison.EQ);
            answers.put(origin, holds ? Constant.TRUE : Constant.FALSE);
        }
        for (Value origin : pointer.origins()) {
            if (origin instanceof Parameter) {
                List<Value> operands = List.of(origin, Constant.zero(origin.type()));
                answers.put(
                        origin,
                        insertions.atEntry(
                                new Instruction(Op.COMPARE, Type.I1, test.detail(), operands, SourceLine.UNKNOWN)));
            }
        }
        return pointer.choose(answers, Type.I1, insertions);
    }
}

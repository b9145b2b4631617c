package org.cruller.backend.codegen;

import static java.util.Objects.requireNonNull;
import static org.cruller.backend.codegen.Operand.i64;
import static org.cruller.backend.ir.Type.I64;

import java.util.LinkedHashMap;
import java.util.Map;
import org.cruller.backend.ir.Combiner;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Type;
import org.cruller.backend.vectorize.VectorKernel;

/**
 * The total behind a work-group function. One thread runs the group's sub-groups in order, so this is a plain variable,
 * and each such function ends in a barrier, so one total for each type serves them all.
 */
final class RunningTotal {
    private record Totals(Code.Variable soFar, Code.Variable last) {}

    private final Code code;
    private final boolean isInWorkspace;
    private final Map<Type, Totals> totals = new LinkedHashMap<>();
    private final Code.Variable begun;
    private int words;

    RunningTotal(Code code, VectorKernel kernel) {
        this.code = code;
        // A coroutine shares no variable with the function that resumes it.
        isInWorkspace = kernel.has(Op.PAUSE);
        begun = variable(I64);
        for (Function part : kernel.continuations()) {
            for (Instruction instruction : part.instructions()) {
                if (instruction.op() == Op.ACCUMULATE || instruction.op() == Op.ACCUMULATED) {
                    totals.computeIfAbsent(instruction.type(), type -> new Totals(variable(type), variable(type)));
                }
            }
        }
    }

    /** Once a barrier is passed, the total so far is the last one, and a new one begins. */
    void restart() {
        for (Totals each : totals.values()) {
            code.set(each.last(), code.get(each.soFar()));
            code.set(begun, i64(0));
        }
    }

    /** Gives the total before the addition. */
    Operand add(Combiner combiner, Operand value) {
        Code.Variable soFar = requireNonNull(totals.get(value.type())).soFar();
        Operand before = code.select(
                code.compare("ne", code.get(begun), 0), code.get(soFar), CrossLane.identity(combiner, value));
        code.set(soFar, CrossLane.combine(code, combiner, before, value));
        code.set(begun, i64(1));
        return before;
    }

    Operand last(Type type) {
        return code.get(requireNonNull(totals.get(type)).last());
    }

    private Code.Variable variable(Type type) {
        if (!isInWorkspace) {
            return code.prologue().variable(Operand.constant(type, 0));
        }
        long offset = WorkspaceLayout.TOTALS_OFFSET + (long) words++ * Long.BYTES;
        return new Code.Variable(type, code.prologue().offset(Frame.WORKSPACE, offset));
    }
}

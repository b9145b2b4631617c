package org.cruller.backend.codegen;

import static org.cruller.backend.codegen.Operand.i64;
import static org.cruller.backend.ir.Type.I64;

import org.cruller.backend.ir.Combiner;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Type;
import org.cruller.backend.vectorize.VectorKernel;

/**
 * The total behind a work-group function. One thread runs the group's sub-groups in order, so this is plain memory, and
 * each such function ends in a barrier, so one total serves them all.
 */
final class RunningTotal {
    private static final int SO_FAR = WorkspaceLayout.TOTAL_OFFSET;
    private static final int BEGUN = SO_FAR + Long.BYTES;
    private static final int LAST = BEGUN + Long.BYTES;

    private RunningTotal() {}

    /** Once a barrier is passed, the total so far is the last one, and a new one begins. */
    static void restart(Code code, VectorKernel kernel) {
        if (kernel.has(Op.ACCUMULATE)) {
            code.store(code.load(I64, Frame.WORKSPACE, SO_FAR), Frame.WORKSPACE, LAST);
            code.store(i64(0), Frame.WORKSPACE, BEGUN);
        }
    }

    /** Gives the total before the addition. */
    static Operand add(Code code, Combiner combiner, Operand value) {
        Operand begun = code.compare("ne", code.load(I64, Frame.WORKSPACE, BEGUN), 0);
        Operand before = code.select(begun, read(code, value.type(), SO_FAR), CrossLane.identity(combiner, value));
        Operand after = CrossLane.combine(code, combiner, before, value);
        Operand bits = code.bitcast(after, new Type.Int(value.type().bits()));
        code.store(code.resize(bits, I64, false), Frame.WORKSPACE, SO_FAR);
        code.store(i64(1), Frame.WORKSPACE, BEGUN);
        return before;
    }

    static Operand last(Code code, Type type) {
        return read(code, type, LAST);
    }

    private static Operand read(Code code, Type type, int offset) {
        Operand word = code.load(I64, Frame.WORKSPACE, offset);
        return code.bitcast(code.resize(word, new Type.Int(type.bits()), false), type);
    }
}

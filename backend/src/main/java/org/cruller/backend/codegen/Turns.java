package org.cruller.backend.codegen;

import static org.cruller.backend.codegen.Operand.i64;
import static org.cruller.backend.ir.Type.I64;

import java.util.function.Consumer;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.abi.SubGroups;
import org.cruller.backend.ir.Type;
import org.cruller.backend.vectorize.VectorKernel;

/** Writes the loop that gives each sub-group of a work-group its turn, for a kernel that is a {@link Coroutine}. */
final class Turns {
    // The record of each sub-group: its handle, its state, and its place for a fault's report.
    private static final int STATE_OFFSET = 8;
    private static final int PLACE_OFFSET = 16;
    private static final Type PLACE = new Type.Vector(I64, WorkspaceLayout.PLACE_WORDS);
    private static final int RECORD_LENGTH = PLACE_OFFSET + PLACE.bytes();

    private final Code code;
    private final VectorKernel kernel;
    private final WorkspaceLayout layout;
    private final Operand records;
    private final Code.Variable used;

    Turns(Code code, VectorKernel kernel, WorkspaceLayout layout) {
        this.code = code;
        this.kernel = kernel;
        this.layout = layout;
        int most = Math.max(SubGroups.MOST, KernelInfo.MAX_GROUP_SIZE / kernel.lanes());
        records = code.prologue().value(Operand.POINTER, "alloca [" + most * RECORD_LENGTH + " x i8]");
        used = code.prologue().variable(i64(0));
    }

    /** Gives one more sub-group its first turn. */
    void start(Position position, Operand mask) {
        Operand record = code.offset(records, code.get(used));
        code.set(used, code.add(code.get(used), RECORD_LENGTH));
        code.store(code.load(PLACE, Frame.WORKSPACE, WorkspaceLayout.PLACE_OFFSET), record, PLACE_OFFSET);
        code.store(Coroutine.start(code, kernel, layout, position, mask, code.offset(record, STATE_OFFSET)), record);
    }

    /** Goes round until all have ended. */
    void finish() {
        String again = code.newLabel();
        String done = code.newLabel();
        code.fallInto(again);
        Code.Variable least = code.variable(i64(Coroutine.ENDED));
        each(record -> {
            resumeIfReady(record);
            code.set(least, code.intrinsic("umin", code.get(least), state(record)));
        });
        code.proceedIf(code.compare("ne", code.get(least), Coroutine.READY), again);
        code.proceedIf(code.compare("ne", code.get(least), Coroutine.ENDED), done);
        new RunningTotal(code, kernel).restart();
        each(record -> {
            Operand waits = code.compare("eq", state(record), Coroutine.AT_BARRIER);
            code.store(code.select(waits, i64(Coroutine.READY), state(record)), record, STATE_OFFSET);
        });
        code.jump(again);
        code.begin(done);
        each(record -> code.call(Type.VOID, "free", "", code.load(Operand.POINTER, record)));
        code.set(used, i64(0));
    }

    private void resumeIfReady(Operand record) {
        String next = code.newLabel();
        code.proceedIf(code.compare("eq", state(record), Coroutine.READY), next);
        code.store(code.load(PLACE, record, PLACE_OFFSET), Frame.WORKSPACE, WorkspaceLayout.PLACE_OFFSET);
        code.call(Type.VOID, "llvm.coro.resume", "", code.load(Operand.POINTER, record));
        code.fallInto(next);
    }

    private Operand state(Operand record) {
        return code.load(I64, record, STATE_OFFSET);
    }

    private void each(Consumer<Operand> body) {
        code.repeat(code.get(used), RECORD_LENGTH, offset -> body.accept(code.offset(records, offset)));
    }
}

package org.cruller.backend.gen9.translate;

import static org.cruller.backend.codegen.Operand.POINTER;
import static org.cruller.backend.codegen.Operand.i32;
import static org.cruller.backend.codegen.Operand.i64;
import static org.cruller.backend.gen9.isa.Bank.REGISTER_BYTES;
import static org.cruller.backend.ir.Type.I1;
import static org.cruller.backend.ir.Type.I32;
import static org.cruller.backend.ir.Type.I64;

import java.util.ArrayList;
import java.util.List;
import org.cruller.backend.codegen.Code;
import org.cruller.backend.codegen.Code.Variable;
import org.cruller.backend.codegen.LlvmFile;
import org.cruller.backend.codegen.Operand;
import org.cruller.backend.exec.Dispatch;
import org.cruller.backend.gen9.flow.ThreadShape;

/** Writes the entry point, which starts the threads of each group and lets them take turns between barriers. */
final class GroupLoop {
    /** The dword of r0 that has a thread's slot in its low bits, and the offset of its scratch space in the others. */
    static final int SCRATCH_DWORD = 5;

    static final int SLOT_MASK = 0x1ff;
    static final int SCRATCH_MASK = -1024;

    private static final int[] GROUP_ID_DWORDS = {1, 6, 7};
    private static final Operand FIRST = new Operand(I64, "%first");
    private static final Operand COUNT = new Operand(I64, "%count");

    private final Code code;
    private final ThreadShape shape;
    private final boolean hasBarriers;
    private final Operand launch;
    private final Operand threads;
    private final List<Variable> place = new ArrayList<>();

    GroupLoop(LlvmFile file, ThreadShape shape, boolean hasBarriers) {
        this.shape = shape;
        this.hasBarriers = hasBarriers;
        code = new Code(file);
        launch = code.load(POINTER, ThreadAbi.DISPATCH, Dispatch.PAYLOAD_OFFSET);
        threads = code.load(I32, launch, ThreadAbi.THREADS);
    }

    void write(boolean isStoppable, boolean flushesDenormals) {
        if (flushesDenormals) {
            Mxcsr.set(code, i32(Mxcsr.FLUSHING));
        }
        String done = code.newLabel();
        Operand rest = FIRST;
        for (int axis = 0; axis < GROUP_ID_DWORDS.length; axis++) {
            place.add(code.variable(code.binary("urem", rest, groupCount(axis))));
            rest = code.binary("udiv", rest, groupCount(axis));
        }
        code.repeat(COUNT, 1, group -> {
            code.store(code.add(FIRST, group), ThreadAbi.WORKSPACE, ThreadAbi.GROUP);
            runGroup();
            advance();
            if (isStoppable) {
                ThreadWriter.leaveIfStopped(code, done);
            }
        });
        code.fallInto(done);
        if (flushesDenormals) {
            Mxcsr.set(code, i32(Mxcsr.USUAL));
        }
        code.statement("ret void");
        code.define("void @" + ThreadAbi.ENTRY, List.of(ThreadAbi.DISPATCH, ThreadAbi.WORKSPACE, FIRST, COUNT), "");
    }

    private void runGroup() {
        Variable isWaiting = code.variable(Operand.constant(I1, 0));
        code.repeat(threads, 1, thread -> {
            writeHeader(thread);
            run(thread, i32(ThreadWriter.START), isWaiting);
        });
        if (!hasBarriers) {
            return;
        }
        String again = code.newLabel();
        String done = code.newLabel();
        code.fallInto(again);
        code.proceedIf(code.get(isWaiting), done);
        code.set(isWaiting, Operand.constant(I1, 0));
        code.repeat(threads, 1, thread -> {
            String next = code.newLabel();
            Operand resume = code.load(I32, state(thread), ThreadAbi.STATE_RESUME);
            code.proceedIf(code.compare("ne", resume, ThreadWriter.ENDED), next);
            run(thread, resume, isWaiting);
            code.fallInto(next);
        });
        code.jump(again);
        code.begin(done);
    }

    private void run(Operand thread, Operand resume, Variable isWaiting) {
        Operand own = code.offset(
                code.load(POINTER, launch, ThreadAbi.OWN_REGISTERS),
                code.multiply(code.resize(thread, I64, false), (long) shape.ownRegisters() * REGISTER_BYTES));
        Operand mask = code.select(
                code.compare("eq", code.add(thread, 1), threads),
                code.load(I32, launch, ThreadAbi.LAST_MASK),
                i32(shape.allChannels()));
        Operand state = state(thread);
        Operand next = code.call(
                I32, ThreadWriter.NAME, "", ThreadAbi.DISPATCH, launch, ThreadAbi.WORKSPACE, state, own, mask, resume);
        if (hasBarriers) {
            code.store(next, state, ThreadAbi.STATE_RESUME);
            code.set(isWaiting, code.binary("or", code.get(isWaiting), code.compare("ne", next, ThreadWriter.ENDED)));
        }
    }

    private void writeHeader(Operand thread) {
        Operand slot = code.add(code.load(I32, ThreadAbi.WORKSPACE, ThreadAbi.FIRST_SLOT), seat(thread));
        Operand scratch = code.add(
                code.load(I32, launch, ThreadAbi.SCRATCH_OFFSET),
                code.binary("mul", slot, code.load(I32, launch, ThreadAbi.SCRATCH_BYTES)));
        Operand header = with(Operand.constant(Lanes.DWORDS, 0), SCRATCH_DWORD, code.binary("or", scratch, slot));
        for (int axis = 0; axis < GROUP_ID_DWORDS.length; axis++) {
            Operand first = code.load(I64, ThreadAbi.DISPATCH, Dispatch.FIRST_GROUP_OFFSET + axis * 8L);
            Operand id = code.add(first, code.get(place.get(axis)));
            header = with(header, GROUP_ID_DWORDS[axis], code.resize(id, I32, false));
        }
        code.store(header, state(thread), ThreadAbi.STATE_HEADER);
    }

    private void advance() {
        Operand carry = i64(1);
        for (int axis = 0; axis < place.size(); axis++) {
            Operand next = code.add(code.get(place.get(axis)), carry);
            Operand wraps = code.compare("eq", next, groupCount(axis));
            code.set(place.get(axis), code.select(wraps, i64(0), next));
            carry = code.resize(wraps, I64, false);
        }
    }

    /** Without barriers each thread ends before the next starts, so one state and one slot serve all. */
    private Operand seat(Operand thread) {
        return hasBarriers ? thread : i32(0);
    }

    private Operand state(Operand thread) {
        Operand offset = code.add(code.multiply(seat(thread), ThreadAbi.STATE_BYTES), ThreadAbi.STATES);
        return code.offset(ThreadAbi.WORKSPACE, offset);
    }

    private Operand groupCount(int axis) {
        return code.load(I64, ThreadAbi.DISPATCH, Dispatch.GROUP_COUNT_OFFSET + axis * 8L);
    }

    private Operand with(Operand vector, int index, Operand value) {
        return code.value(vector.type(), "insertelement " + vector + ", " + value + ", i32 " + index);
    }
}

package org.cruller.backend.codegen;

import static org.cruller.backend.codegen.Operand.i64;
import static org.cruller.backend.codegen.ProbeClock.ARGUMENT;
import static org.cruller.backend.ir.Type.I32;
import static org.cruller.backend.ir.Type.I64;

import java.util.List;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.ir.WorkItem;
import org.cruller.backend.profiling.ProfilingBuffer;

/** Writes the code that fills in a thread's log in the profiling buffer. */
final class ThreadLogs {
    /** Linux keeps the processor's number in these bits of the register that {@code rdtscp} reads. */
    private static final int PROCESSOR_MASK = 0xfff;

    private final Code code;
    private final Frame frame;
    private final ProfilingBuffer layout;
    private final Operand state;
    private final Operand buffer;
    private final Operand capacity;
    private final int lanes;

    /** @param fits whether the buffer has the layout's size */
    ThreadLogs(Code code, Frame frame, ProfilingBuffer layout, Operand state, Operand buffer, Operand fits, int lanes) {
        this.code = code;
        this.frame = frame;
        this.layout = layout;
        this.state = state;
        this.buffer = buffer;
        this.capacity = code.prologue().select(fits, i64(layout.logCapacity()), i64(0));
        this.lanes = lanes;
    }

    /** Takes the next log, if one is left, and writes its heading. */
    void begin(Position position, Operand mask, List<Operand> globalIds) {
        String done = code.newLabel();
        Operand taken = code.offset(buffer, ProfilingBuffer.KERNEL_SLOT_OFFSET + ProfilingBuffer.VISITS_OFFSET);
        code.store(capacity, indexPlace(position));
        code.proceedIf(code.compare("ne", capacity, 0), done);
        code.proceedIf(code.compare("ult", code.load(I64, taken, true), capacity), done);
        code.store(code.value(I64, "atomicrmw add " + taken + ", i64 1 monotonic"), indexPlace(position));
        Operand log = find(position, done);
        Masks masks = new Masks(code, lanes);
        code.store(masks.bits(mask), log, ProfilingBuffer.MASK_OFFSET);
        code.store(i64(lanes), log, ProfilingBuffer.LANES_OFFSET);
        for (int d = 0; d < 3; d++) {
            long field = (long) d * Long.BYTES;
            code.store(inLane(globalIds.get(d), masks.firstLane(mask)), log, ProfilingBuffer.FIRST_ID_OFFSET + field);
            code.store(inLane(globalIds.get(d), masks.lastLane(mask)), log, ProfilingBuffer.LAST_ID_OFFSET + field);
        }
        ProbeClock.call(code, "prolog", state, log, 0, ThreadLogs::prolog);
        code.fallInto(done);
    }

    void stampFirstVisit(Position position, int point) {
        String done = code.newLabel();
        Operand log = find(position, done);
        code.expect(code.compare("eq", code.load(I64, log, ProfilingBuffer.stampOffset(point)), 0), done);
        ProbeClock.call(code, "stamp", state, log, ProfilingBuffer.stampOffset(point), ThreadLogs::stamp);
        code.fallInto(done);
    }

    void end(Position position) {
        String done = code.newLabel();
        Operand log = find(position, done);
        ProbeClock.call(code, "stamp", state, log, ProfilingBuffer.stampOffset(layout.points()), ThreadLogs::stamp);
        code.fallInto(done);
    }

    /** Gives the thread's log, or leaves for the label. */
    private Operand find(Position position, String none) {
        Operand index = code.load(I64, indexPlace(position));
        code.proceedIf(code.compare("ult", index, capacity), none);
        return code.offset(buffer, code.add(code.multiply(index, layout.logBytes()), layout.slotBytes()));
    }

    /** A group's threads take turns at its barriers, so each keeps its log's index in a place of its own. */
    private Operand indexPlace(Position position) {
        Operand id = position.local().get(2);
        for (int d = 1; d >= 0; d--) {
            id = code.add(
                    code.binary("mul", id, frame.shared(WorkItem.Query.LOCAL_SIZE, d)),
                    position.local().get(d));
        }
        Operand bounded = code.binary("urem", id, i64(KernelInfo.MAX_GROUP_SIZE));
        return code.offset(state, code.add(code.multiply(bounded, Long.BYTES), ProbeClock.LOGS_OFFSET));
    }

    private Operand inLane(Operand vector, Operand lane) {
        return lanes == 1 ? vector : code.extract(vector, lane);
    }

    private static void prolog(Code code, ProbeClock.Now now) {
        Operand both = code.value(I64, "call {i64, i32} asm sideeffect \"rdtscp\", \"={ax},={cx},~{dx}\"()");
        Operand register = code.value(I32, "extractvalue {i64, i32} " + both.text() + ", 1");
        Operand processor = code.binary("and", code.resize(register, I64, false), i64(PROCESSOR_MASK));
        code.store(processor, ARGUMENT, ProfilingBuffer.PROCESSOR_OFFSET);
        code.store(now.raw(), ARGUMENT, ProfilingBuffer.PROLOG_OFFSET);
        code.store(now.ticks(), ARGUMENT, ProfilingBuffer.START_TICKS_OFFSET);
        code.store(now.probes(), ARGUMENT, ProfilingBuffer.START_PROBES_OFFSET);
    }

    private static void stamp(Code code, ProbeClock.Now now) {
        Operand ticks = code.binary("sub", now.ticks(), code.load(I64, ARGUMENT, ProfilingBuffer.START_TICKS_OFFSET));
        Operand probes = code.intrinsic(
                "umin",
                code.binary("sub", now.probes(), code.load(I64, ARGUMENT, ProfilingBuffer.START_PROBES_OFFSET)),
                i64(-1L >>> ProfilingBuffer.STAMP_PROBES_SHIFT));
        code.store(
                code.add(
                        code.multiply(probes, 1L << ProfilingBuffer.STAMP_PROBES_SHIFT),
                        code.intrinsic("smax", ticks, i64(0))),
                code.offset(ARGUMENT, ProbeClock.OFFSET));
    }
}

package org.cruller.backend.codegen;

import static java.util.Objects.requireNonNull;
import static org.cruller.backend.codegen.Operand.i64;
import static org.cruller.backend.codegen.ProbeClock.ARGUMENT;
import static org.cruller.backend.codegen.ProbeClock.CALL_OFFSET;
import static org.cruller.backend.codegen.ProbeClock.LINE_OFFSET;
import static org.cruller.backend.codegen.ProbeClock.LOOP_OFFSET;
import static org.cruller.backend.codegen.ProbeClock.SLOTS_OFFSET;
import static org.cruller.backend.codegen.ProbeClock.STATE;
import static org.cruller.backend.ir.Type.I64;

import java.util.List;
import org.cruller.backend.codegen.ProbeClock.Now;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Type;
import org.cruller.backend.profiling.ProbeType;
import org.cruller.backend.profiling.ProfilingBuffer;
import org.cruller.backend.vectorize.Region;
import org.cruller.backend.vectorize.VectorKernel;

/**
 * Writes {@code CALC_TIMESTAMP} and {@code STORE_PROFILING}. On most visits a probe is one test, and at a block's start
 * one addition. The sums stay in the workspace, and go to the buffer once a call, after its last thread has returned.
 */
final class Probes {
    private final Code code;
    private final int lanes;
    private final Masks masks;
    private final ProfilingBuffer layout;
    private final Operand state;
    private final Operand buffer;
    private final Operand fits;
    private final ThreadLogs logs;
    private final LineResults results;

    Probes(Code code, VectorKernel kernel, Frame frame, long stateOffset) {
        this.code = code;
        lanes = kernel.lanes();
        masks = new Masks(code, lanes);
        results = new LineResults(kernel);
        layout = layoutOf(kernel);
        Code start = code.prologue();
        state = start.offset(Frame.WORKSPACE, stateOffset);
        Frame.Bounds bounds = frame.boundsOf(new Region.Surface("", layout.bti()));
        buffer = bounds.base();
        fits = start.compare("uge", bounds.size(), layout.bytes());
        logs = new ThreadLogs(code, frame, layout, state, buffer, fits, lanes);
    }

    /** Starts the profile of a call. */
    void begin() {
        clear(0, ProbeClock.LOGS_OFFSET);
        clear(SLOTS_OFFSET, layout.slotBytes());
        String cleared = code.newLabel();
        code.proceedIf(fits, cleared);
        Operand seed = code.call(I64, "llvm.x86.rdtsc", "");
        code.repeat(
                i64(layout.slotBytes()),
                ProfilingBuffer.SLOT_BYTES,
                offset -> ProbeSampling.resume(
                        code,
                        code.offset(slot(code, state, 0), offset),
                        code.offset(buffer, offset),
                        code.add(seed, offset)));
        code.fallInto(cleared);
        Operand whole = slot(code, state, ProfilingBuffer.KERNEL_SLOT_OFFSET);
        ProbeClock.call(
                code,
                "begin",
                state,
                whole,
                0,
                (routine, now) -> ProbeSampling.open(routine, CALL_OFFSET, ARGUMENT, i64(1), now));
    }

    static long workspaceBytes(VectorKernel kernel) {
        return SLOTS_OFFSET + layoutOf(kernel).slotBytes();
    }

    /** @param offered the lanes that have a work-item, of which {@code mask} has the active ones */
    void write(Instruction probe, Values values, Position position, Operand offered, Operand mask) {
        int type = constant(probe, 1);
        if (probe.op() == Op.STORE_PROFILING) {
            if (ProbeType.has(type, ProbeType.LOGS)) {
                logs.end(position);
            }
            return;
        }
        int point = constant(probe, 0);
        results.use(code, values, probe);
        if (probe.operands().size() > 2) {
            List<Operand> ids =
                    probe.operands().stream().skip(2).map(values::vector).toList();
            logs.begin(position, mask, ids);
        }
        if (ProbeType.has(type, ProbeType.LOGS)) {
            logs.stampFirstVisit(position, point);
        }
        Operand slot = slot(code, state, ProfilingBuffer.slotOffset(point));
        String done = code.newLabel();
        if (ProbeType.has(type, ProbeType.COUNTS)) {
            Operand countdown = ProbeSampling.count(code, slot, laneCount(offered), laneCount(mask));
            mostlySkip(code.and(code.compare("sge", countdown, 0), hasNothingToEnd(type)), done);
            ProbeClock.call(code, "enter." + type, state, slot, 0, (routine, now) -> enter(routine, type, now));
        }
        if (!ProbeType.has(type, ProbeType.SPANS_LOOP)) {
            mostlySkip(code.compare("eq", ProbeSampling.weight(code, state, LINE_OFFSET), 0), done);
            ProbeClock.call(code, "line", state, slot, 0, Probes::nextLine);
        }
        code.fallInto(done);
    }

    /** Ends the profile of a call, and adds it to the buffer. */
    void flush() {
        ProbeClock.call(code, "end", state, state, 0, (routine, now) -> {
            for (int interval : List.of(LINE_OFFSET, LOOP_OFFSET, CALL_OFFSET)) {
                ProbeSampling.close(routine, interval, now);
            }
        });
        String done = code.newLabel();
        code.proceedIf(fits, done);
        code.repeat(i64(layout.slotBytes()), ProfilingBuffer.SLOT_BYTES, offset -> {
            Operand slot = code.offset(slot(code, state, 0), offset);
            ProbeSampling.settle(code, slot);
            code.repeat(i64(ProfilingBuffer.COUNTDOWN_OFFSET), Long.BYTES, field -> {
                String next = code.newLabel();
                Operand sum = code.load(I64, code.offset(slot, field));
                code.proceedIf(code.compare("ne", sum, 0), next);
                Operand total = code.offset(buffer, code.add(offset, field));
                code.value(I64, "atomicrmw add " + total + ", " + sum + " monotonic");
                code.fallInto(next);
            });
        });
        code.fallInto(done);
    }

    /** A timed visit to a block begins with an empty interval, which tells what a probe costs just here. */
    private static void enter(Code routine, int type, Now now) {
        ProbeSampling.close(routine, LINE_OFFSET, now);
        if (!ProbeType.has(type, ProbeType.IN_LOOP)) {
            ProbeSampling.close(routine, LOOP_OFFSET, now);
        }
        Operand weight = ProbeSampling.restart(routine, ARGUMENT, now);
        if (ProbeType.has(type, ProbeType.SPANS_LOOP)) {
            ProbeSampling.open(routine, LOOP_OFFSET, ARGUMENT, weight, now);
        } else {
            Operand empty = slot(routine, STATE, ProfilingBuffer.EMPTY_SLOT_OFFSET);
            ProbeSampling.open(routine, LINE_OFFSET, empty, weight, now);
        }
    }

    private static void nextLine(Code routine, Now now) {
        ProbeSampling.open(routine, LINE_OFFSET, ARGUMENT, ProbeSampling.close(routine, LINE_OFFSET, now), now);
    }

    private Operand hasNothingToEnd(int type) {
        Operand open = ProbeSampling.weight(code, state, LINE_OFFSET);
        if (!ProbeType.has(type, ProbeType.IN_LOOP)) {
            open = code.binary("or", open, ProbeSampling.weight(code, state, LOOP_OFFSET));
        }
        return code.compare("eq", open, 0);
    }

    private void mostlySkip(Operand condition, String done) {
        String rare = code.newLabel();
        code.expect(condition, rare);
        code.jump(done);
        code.begin(rare);
    }

    private Operand laneCount(Operand mask) {
        return mask.isTrue() ? i64(lanes) : code.intrinsic("ctpop", masks.bits(mask));
    }

    private void clear(long offset, long bytes) {
        code.call(
                Type.VOID,
                "llvm.memset.p0.i64",
                "",
                code.offset(state, offset),
                Operand.constant(Type.I8, 0),
                i64(bytes),
                Operand.constant(Type.I1, 0));
    }

    private static Operand slot(Code code, Operand state, long offset) {
        return code.offset(state, SLOTS_OFFSET + offset);
    }

    private static ProfilingBuffer layoutOf(VectorKernel kernel) {
        return requireNonNull(kernel.info().profiling());
    }

    private static int constant(Instruction probe, int operand) {
        return (int) ((Constant) probe.operand(operand)).bits();
    }
}

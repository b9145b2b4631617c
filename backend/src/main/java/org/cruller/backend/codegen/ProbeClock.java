package org.cruller.backend.codegen;

import static org.cruller.backend.ir.Type.I64;

import java.util.List;
import java.util.function.BiConsumer;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.ir.Type;

/**
 * Writes the routines that probes call. They see a clock that stands still while any of them runs, so that only the way
 * in and out is left to subtract, and they count themselves to that end.
 *
 * <pre>
 * the probes' state, in the workspace
 *    0  ticks spent in routines
 *    8  routines called
 *   16  three intervals: the whole call, a loop and a line. Each: weight, slot, start ticks, start count
 *  128  the log of each of a group's threads, by its first local id
 *       the host thread's own copy of the profiling buffer's slots
 * </pre>
 */
final class ProbeClock {
    static final int CALL_OFFSET = 16;
    static final int LOOP_OFFSET = 48;
    static final int LINE_OFFSET = 80;
    static final int LOGS_OFFSET = 128;
    static final int SLOTS_OFFSET = LOGS_OFFSET + KernelInfo.MAX_GROUP_SIZE * Long.BYTES;

    static final Operand STATE = new Operand(Operand.POINTER, "%state");
    static final Operand ARGUMENT = new Operand(Operand.POINTER, "%argument");
    static final Operand OFFSET = new Operand(I64, "%offset");

    private static final int HIDDEN_OFFSET = 0;
    private static final int COUNT_OFFSET = 8;

    /** The time at a routine's start: by the host's counter, without the routines, and in routines called. */
    record Now(Operand raw, Operand ticks, Operand probes) {}

    private ProbeClock() {}

    /** Calls a routine, whose body sees the three operands as {@link #STATE}, {@link #ARGUMENT} and {@link #OFFSET}. */
    static void call(
            Code caller, String name, Operand state, Operand argument, long offset, BiConsumer<Code, Now> body) {
        String symbol = "profile." + name;
        if (caller.file().claim(symbol)) {
            define(new Code(caller.file()), symbol, body);
        }
        caller.call(Type.VOID, symbol, LlvmFile.SAVES_REGISTERS, state, argument, Operand.i64(offset));
    }

    static void addTo(Code code, Operand base, long offset, Operand amount) {
        code.store(code.add(code.load(I64, base, offset), amount), base, offset);
    }

    private static void define(Code code, String symbol, BiConsumer<Code, Now> body) {
        Operand start = readCounter(code);
        Operand hidden = code.load(I64, STATE, HIDDEN_OFFSET);
        Operand probes = code.add(code.load(I64, STATE, COUNT_OFFSET), 1);
        Operand ticks = code.binary("sub", start, hidden);
        code.store(probes, STATE, COUNT_OFFSET);
        body.accept(code, new Now(start, ticks, probes));
        code.store(code.binary("sub", readCounter(code), ticks), STATE, HIDDEN_OFFSET);
        code.statement("ret void");
        code.define(
                "internal void @" + symbol, List.of(STATE, ARGUMENT, OFFSET), "noinline " + LlvmFile.SAVES_REGISTERS);
    }

    /** The fences keep the processor from running the code on either side along with the reading. */
    private static Operand readCounter(Code code) {
        code.call(Type.VOID, "llvm.x86.sse2.lfence", "");
        Operand ticks = code.call(I64, "llvm.x86.rdtsc", "");
        code.call(Type.VOID, "llvm.x86.sse2.lfence", "");
        return ticks;
    }
}

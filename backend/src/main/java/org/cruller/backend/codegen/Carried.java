package org.cruller.backend.codegen;

import static java.util.Objects.requireNonNull;
import static org.cruller.backend.codegen.Operand.i32;
import static org.cruller.backend.codegen.Operand.i64;
import static org.cruller.backend.ir.Type.I32;
import static org.cruller.backend.ir.Type.I64;

import java.util.HashMap;
import java.util.Map;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Type;
import org.cruller.backend.vectorize.Slots;
import org.cruller.backend.vectorize.VectorKernel;

/** What a work-group carries across barriers: the slots, where it goes on, and which work-items are left. */
final class Carried {
    /** The continuation after the last. */
    static final int FINISHED = -1;

    /** A value that the whole group shares. Later vectors still read the old one after the first has saved the new. */
    private record Shared(Code.Variable current, Code.Variable next) {}

    private final Code code;
    private final VectorKernel kernel;
    private final Masks masks;
    private final Code.Variable continuation;
    private final boolean mayLoseWorkItems;
    private final Map<Integer, Shared> shared = new HashMap<>();
    private final Map<Integer, Long> offsets = new HashMap<>();
    private final RunningTotal total;
    private final long aliveOffset;
    private long vectorBytes;

    Carried(Code code, VectorKernel kernel) {
        this.code = code;
        this.kernel = kernel;
        masks = new Masks(code, kernel.lanes());
        continuation = code.variable(I32);
        total = new RunningTotal(code, kernel);
        mayLoseWorkItems = kernel.mayLoseWorkItems();
        vectorBytes = kernel.memory().privateBytes() * kernel.lanes();
        for (Function part : kernel.continuations()) {
            for (Instruction instruction : part.instructions()) {
                if (instruction.op() == Op.SAVE || instruction.op() == Op.RESTORE) {
                    place(
                            Slots.indexOf(instruction),
                            instruction.op() == Op.SAVE ? instruction.operand(0).type() : instruction.type());
                }
            }
        }
        aliveOffset = mayLoseWorkItems ? reserve(Long.BYTES) : 0;
    }

    /** The bytes of one vector's private memory and slots. */
    long vectorBytes() {
        return Math.ceilDiv(vectorBytes, 64) * 64;
    }

    RunningTotal total() {
        return total;
    }

    void beginContinuation() {
        total.restart();
        code.set(continuation, i32(FINISHED));
    }

    /** Gives the number of the continuation to run next. */
    Operand endContinuation(Function part) {
        for (Instruction instruction : part.instructions()) {
            Shared slot = instruction.op() == Op.SAVE ? shared.get(Slots.indexOf(instruction)) : null;
            if (slot != null) {
                code.set(slot.current(), code.get(slot.next()));
            }
        }
        return code.get(continuation);
    }

    /** Gives the lanes that a vector starts with, of those that exist. Leaves for the label if there are none. */
    Operand beginVector(Operand memory, Operand existing, boolean first, String none) {
        if (!mayLoseWorkItems) {
            return existing;
        }
        Operand alive = first ? null : code.load(I64, memory, aliveOffset);
        code.store(i64(0), memory, aliveOffset);
        if (alive == null) {
            return existing;
        }
        code.proceedIf(code.compare("ne", alive, 0), none);
        return kernel.lanes() == 1 ? existing : masks.fromBits(alive);
    }

    void yieldTo(int next, Operand memory, Operand mask) {
        code.set(continuation, i32(next));
        if (mayLoseWorkItems) {
            code.store(code.binary("or", code.load(I64, memory, aliveOffset), masks.bits(mask)), memory, aliveOffset);
        }
    }

    void save(int slot, Operand value, Operand memory) {
        Shared variables = shared.get(slot);
        if (variables != null) {
            code.set(variables.next(), value);
        } else {
            code.store(
                    code.resize(value, stored(value.type().element()), false),
                    memory,
                    requireNonNull(offsets.get(slot)));
        }
    }

    Operand restore(int slot, Type held, Operand memory) {
        Shared variables = shared.get(slot);
        if (variables != null) {
            return code.get(variables.current());
        }
        return code.resize(
                code.load(held.withElement(stored(held.element())), memory, requireNonNull(offsets.get(slot))),
                held.element(),
                false);
    }

    private void place(int slot, Type type) {
        if (shared.containsKey(slot) || offsets.containsKey(slot)) {
            return;
        }
        if (kernel.isShared(slot)) {
            Operand zero = Operand.constant(type, 0);
            shared.put(
                    slot,
                    new Shared(code.prologue().variable(zero), code.prologue().variable(zero)));
        } else {
            offsets.put(
                    slot,
                    reserve((long) stored(type).bytes()
                            * (kernel.byLane().shape(slot).isAffine() ? 1 : kernel.lanes())));
        }
    }

    private long reserve(long bytes) {
        long alignment = Math.min(bytes, 64);
        long offset = Math.ceilDiv(vectorBytes, alignment) * alignment;
        vectorBytes = offset + bytes;
        return offset;
    }

    private static Type stored(Type type) {
        return type instanceof Type.Int
                ? new Type.Int(Math.max(Byte.SIZE, Integer.highestOneBit(type.bits() * 2 - 1)))
                : type;
    }
}

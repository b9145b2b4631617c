package org.cruller.backend.gen9.flow;

import static org.cruller.backend.gen9.flow.Graph.UNKNOWN;
import static org.cruller.backend.gen9.isa.Bank.GENERAL_REGISTERS;
import static org.cruller.backend.gen9.isa.Bank.REGISTER_BYTES;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.cruller.backend.gen9.isa.Argument;
import org.cruller.backend.gen9.isa.Argument.Direct;
import org.cruller.backend.gen9.isa.Argument.Immediate;
import org.cruller.backend.gen9.isa.Argument.Indirect;
import org.cruller.backend.gen9.isa.Argument.Modifier;
import org.cruller.backend.gen9.isa.Bank;
import org.cruller.backend.gen9.isa.Condition;
import org.cruller.backend.gen9.isa.DataType;
import org.cruller.backend.gen9.isa.EuInstruction;
import org.cruller.backend.gen9.isa.MathFunction;
import org.cruller.backend.gen9.isa.Message;
import org.cruller.backend.gen9.isa.Opcode;
import org.cruller.backend.gen9.isa.Service;
import org.cruller.backend.gen9.isa.Services;

/**
 * Finds the general registers whose eight dwords rise by a constant stride, as ids and most addresses do. Such a
 * register is computed as one scalar, and an access through it is one check and one load or store.
 */
public final class Strides {
    /** Plus 0 or 1: each half of the register is eight words with that stride, as local ids are. */
    private static final int WORDS = UNKNOWN + 1;

    private final ThreadFlow flow;
    private final Blending blending;
    private final boolean isOff;
    private final int[][] before;

    Strides(ThreadFlow flow, Footprint[] footprints, Blending blending, List<Integer> idStrides, boolean isOff) {
        this.flow = flow;
        this.blending = blending;
        this.isOff = isOff;
        int[] atEntry = new int[GENERAL_REGISTERS];
        Arrays.fill(atEntry, UNKNOWN);
        for (int i = 0; i < idStrides.size() && !isOff; i++) {
            atEntry[1 + i] = idStrides.get(i) < 0 ? UNKNOWN : WORDS + idStrides.get(i);
        }
        before = flow.graph().constantsBefore(atEntry, new Graph.Step() {
            @Override
            public void apply(int index, int[] state) {
                step(index, footprints[index], state);
            }
        });
    }

    /** The stride of a register's dwords before an instruction, or {@link Graph#UNKNOWN}. */
    public int ofRegister(int index, int register) {
        return register < GENERAL_REGISTERS ? ofDwords(before[index][register]) : UNKNOWN;
    }

    /** The stride of what a slice of an arithmetic instruction gives, if that is a whole register. */
    public int ofResult(int index, Slice slice) {
        return result(index, slice, before[index]);
    }

    /** Whether all channels of the slice compute the same. */
    public boolean isUniform(int index, Slice slice) {
        return isUniform(slice, before[index]);
    }

    /** Whether a slice of a read gives whole registers with the same value in all channels. */
    public boolean readsUniformly(int index, Slice slice) {
        return readsUniformly(index, slice, before[index]);
    }

    private void step(int index, Footprint footprint, int[] state) {
        EuInstruction instruction = flow.at(index);
        int[] old = state.clone();
        BitSet written = footprint.results;
        for (int at = written.nextSetBit(0); at >= 0 && at < GENERAL_REGISTERS * REGISTER_BYTES; ) {
            state[at / REGISTER_BYTES] = UNKNOWN;
            at = written.nextSetBit((at / REGISTER_BYTES + 1) * REGISTER_BYTES);
        }
        if (!(instruction.destination() instanceof Direct to) || to.bank() != Bank.GENERAL) {
            return;
        }
        for (Slice slice : Slice.of(instruction)) {
            int register = to.register() + slice.start() / Slice.WIDTH;
            if (!(instruction.extra() instanceof Message message)) {
                int stride = result(index, slice, old);
                if (stride != UNKNOWN) {
                    state[register] = stride;
                }
            } else if (readsUniformly(index, slice, old)) {
                Service.Scattered read = (Service.Scattered) Services.of(message);
                for (int part = 0; part < read.parts().size(); part++) {
                    state[register + part * read.channels() / Slice.WIDTH] = 0;
                }
            }
        }
    }

    private boolean readsUniformly(int index, Slice slice, int[] state) {
        Message message = (Message) slice.instruction().extra();
        return writesWhole(index, slice)
                && Services.of(message) instanceof Service.Scattered read
                && !read.isWrite()
                && !read.space().isStateless()
                && !message.hasHeader()
                && slice.start() < read.channels()
                && state[Storage.payloadRegister(slice.instruction(), slice.start() / Slice.WIDTH)] == 0;
    }

    private boolean writesWhole(int index, Slice slice) {
        EuInstruction instruction = slice.instruction();
        return !isOff
                && slice.count() == Slice.WIDTH
                && !instruction.channels().isPredicated()
                && !blending.keepsResults(index)
                && instruction.destination() instanceof Direct to
                && to.bank() == Bank.GENERAL
                && to.offset() == 0
                && to.type().bytes() == Integer.BYTES
                && to.region().vertical() == 1;
    }

    private int result(int index, Slice slice, int[] state) {
        EuInstruction instruction = slice.instruction();
        if (!writesWhole(index, slice) || instruction.opcode().isControl()) {
            return UNKNOWN;
        }
        if (isUniform(slice, state)) {
            return 0;
        }
        if (instruction.saturates() || instruction.writesAccumulator()) {
            return UNKNOWN;
        }
        Argument source = instruction.source(0);
        int first = ofSource(source, slice, state);
        if (first == UNKNOWN
                || source.type().isReal()
                || instruction.destination().type().isReal()) {
            boolean isCopy = instruction.opcode() == Opcode.MOV
                    && source.type() == instruction.destination().type()
                    && source.modifier() == Modifier.NONE
                    && instruction.condition() == Condition.NONE;
            return isCopy ? first : UNKNOWN;
        }
        Argument other = instruction.sources().getLast();
        int second = ofSource(other, slice, state);
        return ofDwords(
                switch (instruction.opcode()) {
                    case MOV -> first;
                    case ADD -> second == UNKNOWN ? UNKNOWN : first + second;
                    case SHL -> other instanceof Immediate count && second == 0 ? first << count.bits() : UNKNOWN;
                    case MUL -> other instanceof Immediate factor && second == 0 ? first * value(factor) : UNKNOWN;
                    default -> UNKNOWN;
                });
    }

    private static boolean isUniform(Slice slice, int[] state) {
        EuInstruction instruction = slice.instruction();
        Opcode opcode = instruction.opcode();
        if (opcode == Opcode.MAC
                || opcode == Opcode.SMOV
                || (opcode == Opcode.SEL && instruction.channels().isPredicated())
                || (instruction.extra() instanceof EuInstruction.Function math
                        && math.function() == MathFunction.IDIV)) {
            return false;
        }
        for (Argument source : instruction.sources()) {
            if (ofSource(source, slice, state) != 0) {
                return false;
            }
        }
        return true;
    }

    private static int ofSource(Argument source, Slice slice, int[] state) {
        int stride =
                switch (source) {
                    case Immediate immediate -> immediate.type().isPacked() ? UNKNOWN : 0;
                    case Direct direct -> Storage.holds(direct) ? ofRegion(direct, slice, state) : UNKNOWN;
                    case Indirect _ -> UNKNOWN;
                };
        if (stride == 0 || stride == UNKNOWN || source.modifier() == Modifier.NONE) {
            return stride;
        }
        return source.modifier() == Modifier.NEGATED ? -stride : UNKNOWN;
    }

    private static int ofRegion(Direct source, Slice slice, int[] state) {
        int[] at = slice.addresses(source);
        int step = at.length == 1 ? 0 : at[1] - at[0];
        for (int i = 1; i < at.length; i++) {
            if (at[i] - at[i - 1] != step) {
                return UNKNOWN;
            }
        }
        int register = at[0] / REGISTER_BYTES;
        if (step == 0) {
            return 0;
        }
        if (register >= GENERAL_REGISTERS || at[at.length - 1] / REGISTER_BYTES != register) {
            return UNKNOWN;
        }
        int known = state[register];
        int bytes = source.type().bytes();
        if (known == WORDS || known == WORDS + 1) {
            return bytes == Short.BYTES && step == bytes && at[0] % (REGISTER_BYTES / 2) == 0 ? known - WORDS : UNKNOWN;
        }
        return step == Integer.BYTES && (bytes == Integer.BYTES || known == 0) ? known : UNKNOWN;
    }

    private static int value(Immediate immediate) {
        return immediate.type() == DataType.W ? (short) immediate.bits() : (int) immediate.bits();
    }

    private static int ofDwords(int stride) {
        return stride <= WORDS + 1 ? UNKNOWN : stride;
    }
}

package org.cruller.backend.gen9.isa;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.cruller.backend.gen9.isa.Channels.Predicate;
import org.cruller.backend.gen9.isa.EuInstruction.Extra;
import org.cruller.backend.gen9.isa.EuInstruction.Plain;
import org.cruller.backend.gen9.isa.EuInstruction.Targets;

/** Decodes Gen9 machine code. Bit numbers are those of the 128-bit form. */
public final class EuDecoder {
    private static final int COMPACTED_BIT = 29;
    private static final int MAX_EXECUTION_SIZE = 32;
    private static final int IMMEDIATE_FILE = 3;
    private static final Condition[] CONDITIONS = {
        Condition.NONE,
        Condition.EQ,
        Condition.NE,
        Condition.GT,
        Condition.GE,
        Condition.LT,
        Condition.LE,
        Condition.NONE,
        Condition.OV,
        Condition.UN
    };

    private final Encoding bits;
    private final int address;
    private final int length;
    private final Opcode opcode;
    private int executionSize;
    private Condition condition = Condition.NONE;
    private Argument destination = Argument.NULL;
    private List<Argument> sources = List.of();
    private Extra extra = Plain.PLAIN;

    private EuDecoder(Encoding bits, int address, int length) {
        this.bits = bits;
        this.address = address;
        this.length = length;
        opcode = Opcode.of(bits.get(6, 0));
        executionSize = 1 << bits.get(23, 21);
    }

    /**
     * The instructions of the kernel at the start of {@code heap}. Nothing gives a kernel's length: it ends with the
     * first instruction that the thread cannot pass and no branch leads beyond.
     */
    public static List<EuInstruction> kernel(MemorySegment heap) {
        List<EuInstruction> instructions = new ArrayList<>();
        for (int address = 0, furthest = 0; address <= furthest; ) {
            EuInstruction instruction = instruction(heap, address);
            instructions.add(instruction);
            address = instruction.next();
            if (instruction.extra() instanceof Targets targets) {
                furthest = Math.max(furthest, Math.max(targets.jump(), targets.update()));
            }
            if (instruction.mayGoOn()) {
                furthest = Math.max(furthest, address);
            }
        }
        return instructions;
    }

    public static EuInstruction instruction(MemorySegment heap, int address) {
        try {
            Encoding first = new Encoding(qword(heap, address), 0);
            return first.bit(COMPACTED_BIT)
                    ? new EuDecoder(Compaction.expand(first), address, Long.BYTES).decode()
                    : new EuDecoder(new Encoding(first.low(), qword(heap, address + 8L)), address, 16).decode();
        } catch (IsaException e) {
            throw new IsaException("at byte " + address + " of the kernel, " + e.getMessage());
        }
    }

    private static long qword(MemorySegment heap, long address) {
        if (address > heap.byteSize() - Long.BYTES) {
            throw new IsaException("the code runs out of its memory");
        }
        return heap.get(JAVA_LONG_UNALIGNED, address);
    }

    private EuInstruction decode() {
        boolean computes = false;
        switch (opcode.format()) {
            case BARE -> {}
            case ONE_SOURCE, TWO_SOURCES -> {
                if (bits.bit(8)) {
                    throw new IsaException("the emulator lacks " + opcode + " in Align16 mode");
                }
                operands(opcode.format() == Opcode.Format.ONE_SOURCE ? 1 : 2);
                condition = condition();
                computes = true;
            }
            case THREE_SOURCES -> {
                GroupedArguments grouped = new GroupedArguments(bits, opcode);
                executionSize = grouped.isScalar() ? 1 : executionSize;
                destination = grouped.destination();
                sources = List.of(grouped.source(0), grouped.source(1), grouped.source(2));
                condition = condition();
                computes = true;
            }
            case MATH -> {
                MathFunction function = MathFunction.of(bits.get(27, 24));
                operands(function.sources());
                condition = function.isMacro() ? Condition.EO : Condition.NONE;
                extra = new EuInstruction.Function(function);
                computes = true;
            }
            case SEND -> send();
            case SPLIT_SEND -> splitSend();
            case SOURCE_ONLY -> sources = List.of(Arguments.source(bits, 0));
            case JUMP -> jump(address + length);
            case CALL -> {
                destination = Arguments.destination(bits);
                jump(address);
            }
            case ONE_TARGET -> targets(bits.get(127, 96));
            case TWO_TARGETS -> targets(bits.get(95, 64));
        }
        return new EuInstruction(
                address,
                length,
                opcode,
                channels(),
                condition,
                computes && bits.bit(31),
                computes && bits.bit(28),
                destination,
                sources,
                extra);
    }

    private void operands(int count) {
        destination = Arguments.destination(bits);
        sources = count == 1
                ? List.of(Arguments.source(bits, 0))
                : List.of(Arguments.source(bits, 0), Arguments.source(bits, 1));
    }

    private Condition condition() {
        int number = bits.get(27, 24);
        if (number >= CONDITIONS.length || (number != 0 && CONDITIONS[number] == Condition.NONE)) {
            throw new IsaException("condition modifier " + number + " is reserved");
        }
        return CONDITIONS[number];
    }

    private Channels channels() {
        int first = bits.get(13, 12) * 8 + bits.get(11, 11) * 4;
        if (first + executionSize > MAX_EXECUTION_SIZE) {
            throw new IsaException(executionSize + " channels from channel " + first + " are more than a thread has");
        }
        return new Channels(executionSize, first, bits.bit(34), bits.get(33, 32), predicate());
    }

    private Predicate predicate() {
        int control = bits.get(19, 16);
        if (control > 13 || (control > 1 && bits.bit(8))) {
            throw new IsaException("the emulator lacks predicate control " + control);
        }
        if (control <= 1) {
            return control == 0 ? Predicate.NONE : new Predicate(1, false, bits.bit(20));
        }
        return new Predicate(control < 4 ? Predicate.VERTICAL : 1 << (control / 2 - 1), control % 2 == 1, bits.bit(20));
    }

    private void send() {
        destination = Arguments.whole(bits.get(36, 35), bits.get(60, 53));
        sources = List.of(Arguments.whole(bits.get(42, 41), bits.get(76, 69)));
        int upper = bits.get(94, 91) << 12 | bits.get(88, 85) << 8 | bits.get(83, 80) << 4 | bits.get(67, 64);
        message(upper << 16, bits.get(90, 89) != IMMEDIATE_FILE);
    }

    private void splitSend() {
        destination = Arguments.whole(bits.get(35, 35), bits.get(60, 53));
        sources = List.of(Arguments.whole(1, bits.get(76, 69)), Arguments.whole(bits.get(36, 36), bits.get(51, 44)));
        message(bits.get(95, 80) << 16 | bits.get(67, 64) << 6, bits.bit(77) || bits.bit(61));
    }

    private void message(int extended, boolean isIndirect) {
        int end = bits.bit(127) ? Message.END_OF_THREAD : 0;
        extra = new Message(bits.get(126, 96), extended | end | bits.get(27, 24), isIndirect);
    }

    private void jump(int origin) {
        if (bits.get(90, 89) != IMMEDIATE_FILE) {
            throw new IsaException("the emulator lacks " + opcode + " to an address in a register");
        }
        int target = origin + bits.get(127, 96);
        extra = new Targets(target, target, false);
    }

    private void targets(int update) {
        extra = new Targets(address + bits.get(127, 96), address + update, bits.bit(28));
    }
}

package org.cruller.backend.gen9.isa;

import java.util.List;

/**
 * A decoded instruction. Those with groups of four channels (Align16) are given as the plain regions that they amount
 * to.
 *
 * @param address bytes from the kernel's start
 * @param length 8 if it was compacted, else 16
 */
public record EuInstruction(
        int address,
        int length,
        Opcode opcode,
        Channels channels,
        Condition condition,
        boolean saturates,
        boolean writesAccumulator,
        Argument destination,
        List<Argument> sources,
        Extra extra) {

    /** What only some formats have. */
    public sealed interface Extra permits Plain, Function, Targets, Message {}

    /** Nothing more. */
    public enum Plain implements Extra {
        PLAIN
    }

    /** What the math unit is asked for. */
    public record Function(MathFunction function) implements Extra {}

    /**
     * Addresses in the kernel.
     *
     * @param jump where the thread goes if it does not go on (JIP)
     * @param update where the channels that leave will meet the others (UIP)
     * @param isBackward the branch control bit, with which a goto sends off the channels that its predicate enables
     */
    public record Targets(int jump, int update, boolean isBackward) implements Extra {}

    public int next() {
        return address + length;
    }

    public Argument source(int index) {
        return sources.get(index);
    }

    public boolean endsThread() {
        return extra instanceof Message message && message.endsThread();
    }

    /** Whether the thread may come to the next instruction from here, if only after a call. */
    public boolean mayGoOn() {
        boolean leaves = opcode == Opcode.JMPI || opcode == Opcode.RET;
        return !endsThread() && (!leaves || channels.isPredicated());
    }

    /** A selection uses its condition up, and other instructions put it in the flags. */
    public boolean setsFlags() {
        return condition != Condition.NONE && opcode != Opcode.SEL && opcode != Opcode.CSEL;
    }
}

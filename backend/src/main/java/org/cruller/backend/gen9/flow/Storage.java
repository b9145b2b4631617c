package org.cruller.backend.gen9.flow;

import static org.cruller.backend.gen9.isa.Bank.GENERAL_REGISTERS;
import static org.cruller.backend.gen9.isa.Bank.REGISTER_BYTES;

import org.cruller.backend.gen9.isa.Argument.Direct;
import org.cruller.backend.gen9.isa.Argument.Modifier;
import org.cruller.backend.gen9.isa.Argument.Region;
import org.cruller.backend.gen9.isa.Bank;
import org.cruller.backend.gen9.isa.Channels;
import org.cruller.backend.gen9.isa.DataType;
import org.cruller.backend.gen9.isa.EuInstruction;
import org.cruller.backend.gen9.isa.IsaException;
import org.cruller.backend.gen9.isa.Message;

/** One row of bytes for all the registers that a thread can write: the general ones, and then a few others. */
public final class Storage {
    public static final int ADDRESS = GENERAL_REGISTERS;
    public static final int ACCUMULATOR = ADDRESS + 1;
    public static final int CONTROL = ACCUMULATOR + 2;

    /** f0 and f1, a dword each. */
    public static final int FLAGS = CONTROL + 1;

    public static final int REGISTERS = FLAGS + 1;
    public static final int BYTES = REGISTERS * REGISTER_BYTES;

    private Storage() {}

    public static boolean holds(Direct operand) {
        return switch (operand.bank()) {
            case GENERAL -> true;
            case ADDRESS, CONTROL -> operand.register() == 0;
            case ACCUMULATOR, FLAG -> operand.register() < 2;
            default -> false;
        };
    }

    /** The first byte of a channel's element. */
    public static int address(Direct operand, int channel) {
        int start =
                switch (operand.bank()) {
                    case ADDRESS -> ADDRESS * REGISTER_BYTES;
                    case ACCUMULATOR -> (ACCUMULATOR + operand.register()) * REGISTER_BYTES;
                    case CONTROL -> CONTROL * REGISTER_BYTES;
                    case FLAG -> FLAGS * REGISTER_BYTES + operand.register() * Integer.BYTES;
                    default -> operand.register() * REGISTER_BYTES;
                };
        int bytes = operand.type().bytes();
        int address = start + operand.offset() + operand.region().element(channel) * bytes;
        int end =
                switch (operand.bank()) {
                    case GENERAL -> GENERAL_REGISTERS * REGISTER_BYTES;
                    case ACCUMULATOR -> CONTROL * REGISTER_BYTES;
                    case FLAG -> FLAGS * REGISTER_BYTES + Long.BYTES;
                    default -> start + REGISTER_BYTES;
                };
        if (address + bytes > end || address % bytes != 0) {
            throw new IsaException("an operand is misaligned or runs past its registers");
        }
        return address;
    }

    /** The bit of the flags, counted from f0's first, that belongs to a channel of an instruction. */
    public static int flagBit(Channels channels, int channel) {
        int within = channels.flag() % 2 * Short.SIZE + channels.first() + channel;
        return channels.flag() / 2 * Integer.SIZE + within % Integer.SIZE;
    }

    /** The byte that holds a bit of the flags. */
    public static int flagByte(int bit) {
        return FLAGS * REGISTER_BYTES + bit / Byte.SIZE;
    }

    /** The accumulator, as an instruction with a destination of that type uses it without naming it. */
    public static Direct accumulator(DataType type) {
        return new Direct(Bank.ACCUMULATOR, 0, 0, Region.strided(1), type, Modifier.NONE);
    }

    /** Where a division puts its remainders: in the registers after the quotients. */
    public static Direct remainder(Direct quotient, Channels channels) {
        return Direct.general(quotient.register() + Math.ceilDiv(channels.count(), Slice.WIDTH), quotient.type());
    }

    /** The general register that has a place in a send's payload. */
    public static int payloadRegister(EuInstruction send, int index) {
        Message message = (Message) send.extra();
        boolean isFirst = index < message.length();
        if (index >= message.length() + message.extraLength()
                || !(send.source(isFirst ? 0 : 1) instanceof Direct source)
                || source.bank() != Bank.GENERAL) {
            throw new IsaException("the message's payload is too short");
        }
        return source.register() + (isFirst ? index : index - message.length());
    }
}

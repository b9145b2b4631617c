package org.cruller.backend.gen9.isa;

/** A kind of register: the general ones, or one of the architecture's. */
public enum Bank {
    GENERAL("r", -1),
    NULL("null", 0x0),
    ADDRESS("a", 0x1),
    ACCUMULATOR("acc", 0x2),
    FLAG("f", 0x3),
    CHANNEL_ENABLE("ce", 0x4),
    MESSAGE("msg", 0x5),
    STACK_POINTER("sp", 0x6),
    STATE("sr", 0x7),
    CONTROL("cr", 0x8),
    NOTIFICATION("n", 0x9),
    INSTRUCTION_POINTER("ip", 0xa),
    THREAD_DEPENDENCY("tdr", 0xb),
    TIMESTAMP("tm", 0xc),
    DEBUG("dbg", 0xf);

    public static final int REGISTER_BYTES = 32;
    public static final int GENERAL_REGISTERS = 128;

    private final String prefix;
    private final int number;

    Bank(String prefix, int number) {
        this.prefix = prefix;
        this.number = number;
    }

    /** The bank that the upper four bits of an architecture register's number name. */
    static Bank of(int number) {
        for (Bank bank : values()) {
            if (bank.number == number) {
                return bank;
            }
        }
        throw new IsaException("there are no architecture registers of kind " + number);
    }

    String prefix() {
        return prefix;
    }
}

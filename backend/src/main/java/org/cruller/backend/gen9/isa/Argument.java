package org.cruller.backend.gen9.isa;

/** A source or the destination of an instruction. */
public sealed interface Argument {
    Direct NULL = new Direct(Bank.NULL, 0, 0, Region.SCALAR, DataType.UD, Modifier.NONE);

    DataType type();

    Modifier modifier();

    /** What is done to a source's value first. */
    enum Modifier {
        NONE,
        ABSOLUTE,
        NEGATED,
        NEGATED_ABSOLUTE;

        public boolean isAbsolute() {
            return this == ABSOLUTE || this == NEGATED_ABSOLUTE;
        }

        public boolean isNegated() {
            return this == NEGATED || this == NEGATED_ABSOLUTE;
        }
    }

    /** Rows of {@code width} elements, {@code horizontal} elements apart, that start {@code vertical} apart. */
    record Region(int vertical, int width, int horizontal) {
        /** As the vertical stride: each row has an address register of its own. */
        public static final int OWN_ADDRESS = -1;

        public static final Region SCALAR = new Region(0, 1, 0);

        public static Region strided(int stride) {
            return new Region(stride, 1, 0);
        }

        /** How many elements a channel's lies after the first, or after its row's address. */
        public int element(int channel) {
            return channel / width * Math.max(0, vertical) + channel % width * horizontal;
        }
    }

    /** Elements from a byte of a register on. */
    record Direct(Bank bank, int register, int offset, Region region, DataType type, Modifier modifier)
            implements Argument {
        /** Consecutive elements from the start of a general register. */
        public static Direct general(int register, DataType type) {
            return new Direct(Bank.GENERAL, register, 0, Region.strided(1), type, Modifier.NONE);
        }

        /** One element, at a byte of a general register. */
        public static Direct scalar(int register, int offset, DataType type) {
            return new Direct(Bank.GENERAL, register, offset, Region.SCALAR, type, Modifier.NONE);
        }
    }

    /** Elements of the general registers, from the byte that a word of a0 gives with {@code offset} added. */
    record Indirect(int addressWord, int offset, Region region, DataType type, Modifier modifier) implements Argument {}

    /** A constant in the instruction. */
    record Immediate(long bits, DataType type) implements Argument {
        @Override
        public Modifier modifier() {
            return Modifier.NONE;
        }
    }
}

package org.cruller.backend.gen9.isa;

import java.util.List;

/** What a {@link Message} means. */
public sealed interface Service {
    /** Where addresses lead: to a binding table's surface, local memory, or the whole address space. */
    record Space(int index, boolean isWide) {
        private static final int LOCAL = 254;
        private static final int STATELESS = 255;
        private static final int STATELESS_UNCACHED = 253;

        /** 32-bit offsets from the general state's base. */
        public static final Space GENERAL_STATE = new Space(STATELESS, false);

        public boolean isLocal() {
            return !isWide && index == LOCAL;
        }

        public boolean isStateless() {
            return isWide || index == STATELESS || index == STATELESS_UNCACHED;
        }

        public int addressBytes() {
            return isWide ? Long.BYTES : Integer.BYTES;
        }
    }

    /**
     * Reads or writes at an address for each channel. The data lie in the registers part by part.
     *
     * @param channels how many the payload is laid out for
     * @param bytes the size of a part in memory; in registers it takes a dword at least
     * @param parts the offset of each from the address
     * @param addressUnit the bytes that 1 in an address stands for
     */
    record Scattered(Space space, boolean isWrite, int channels, int bytes, List<Integer> parts, int addressUnit)
            implements Service {}

    /** Updates memory at an address for each channel. */
    record Update(Space space, int channels, int bytes, Operation operation, boolean returnsValue) implements Service {}

    /** The atomic operations. The first 15 are in the order of their numbers. */
    enum Operation {
        AND,
        OR,
        XOR,
        MOVE,
        INCREMENT,
        DECREMENT,
        ADD,
        SUBTRACT,
        REVERSE_SUBTRACT,
        SIGNED_MAX,
        SIGNED_MIN,
        UNSIGNED_MAX,
        UNSIGNED_MIN,
        COMPARE_WRITE,
        /** Gives the new value. */
        PRE_DECREMENT,
        REAL_MAX,
        REAL_MIN,
        REAL_COMPARE_WRITE;

        public int sources() {
            return switch (this) {
                case INCREMENT, DECREMENT, PRE_DECREMENT -> 0;
                case COMPARE_WRITE, REAL_COMPARE_WRITE -> 2;
                default -> 1;
            };
        }
    }

    /** Reads or writes consecutive bytes, from the address in the header, whatever the execution mask. */
    record Block(Space space, boolean isWrite, int bytes, int registerOffset, int addressUnit) implements Service {}

    /** Spills or fills registers, at an offset in the thread's scratch space. */
    record Scratch(boolean isWrite, int registers, int offset) implements Service {}

    /**
     * Reads or writes a pixel for each channel.
     *
     * @param sampler the index of its sampler state, for {@link ImageAccess#SAMPLE}
     * @param coordinates which parameters of the payload are u, v and r; the payload may end before them
     * @param colours a bit for each of red, green, blue and alpha that is sent
     */
    record Pixels(ImageAccess access, int surface, int sampler, int channels, List<Integer> coordinates, int colours)
            implements Service {}

    /** Reads or writes a rectangle of an image's bytes, which the header places, whatever the execution mask. */
    record MediaBlock(int surface, boolean isWrite) implements Service {}

    /** What is done to an image. */
    enum ImageAccess {
        SAMPLE,
        LOAD,
        STORE,
        LOAD_BLOCK,
        STORE_BLOCK
    }

    /** Those with no operands. */
    enum Signal implements Service {
        FENCE,
        BARRIER,
        END_OF_THREAD
    }
}

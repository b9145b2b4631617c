package org.cruller.backend.gen9.isa;

/**
 * The channels that an instruction works on.
 *
 * @param first the bit of the execution mask, and of the flags, that belongs to its channel 0
 * @param ignoresMask whether channels work although control flow has turned them off
 * @param flag the 16-bit flag register that its predicate and condition use: 0 to 3 for f0.0 to f1.1
 */
public record Channels(int count, int first, boolean ignoresMask, int flag, Predicate predicate) {
    /** Its channels as bits of the execution mask. */
    public int bits() {
        return (int) (((1L << count) - 1) << first);
    }

    /**
     * Which flag bits enable a channel.
     *
     * @param group how many neighbouring bits decide together, or {@link #VERTICAL} for one of each flag register
     * @param needsAll whether all those must be set, rather than any
     */
    public record Predicate(int group, boolean needsAll, boolean isInverted) {
        public static final int VERTICAL = -1;
        public static final Predicate NONE = new Predicate(0, false, false);
    }

    public boolean isPredicated() {
        return predicate.group != 0;
    }
}

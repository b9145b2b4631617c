package org.cruller.intel.gen9;

/** A field inside one dword of a command or a state that starts at index {@code at}. */
public record Bits(int dword, int shift, int width) {
    public static Bits whole(int dword) {
        return new Bits(dword, 0, Integer.SIZE);
    }

    public int get(int[] dwords, int at) {
        return dwords[at + dword] >>> shift & mask();
    }

    public long getUnsigned(int[] dwords, int at) {
        return Integer.toUnsignedLong(get(dwords, at));
    }

    /** Keeps the low {@code width} bits of the value. */
    public void set(int[] dwords, int at, int value) {
        dwords[at + dword] = (dwords[at + dword] & ~(mask() << shift)) | (value & mask()) << shift;
    }

    private int mask() {
        return -1 >>> (Integer.SIZE - width);
    }
}

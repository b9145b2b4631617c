package org.cruller.intel.gen9;

/** 64 bits in two dwords, the low one first. */
public final class Qword {
    private Qword() {}

    public static long get(int[] dwords, int index) {
        return Integer.toUnsignedLong(dwords[index]) | (long) dwords[index + 1] << Integer.SIZE;
    }

    public static void set(int[] dwords, int index, long value) {
        dwords[index] = (int) value;
        dwords[index + 1] = (int) (value >>> Integer.SIZE);
    }
}

package org.cruller.intel.gen9;

/** A 48-bit address in two dwords. Its {@code lowBits} are zero, and their place belongs to other fields. */
public record AddressField(int dword, int lowBits) {
    public long get(int[] dwords, int at) {
        return GpuAddress.of(Qword.get(dwords, at + dword)) & -1L << lowBits;
    }

    public void set(int[] dwords, int at, long address) {
        Qword.set(dwords, at + dword, address | (dwords[at + dword] & ~(-1 << lowBits)));
    }
}

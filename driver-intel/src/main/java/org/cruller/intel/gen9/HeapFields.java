package org.cruller.intel.gen9;

import org.cruller.intel.drm.Drm;

/** The fields of STATE_BASE_ADDRESS for one heap. Its base and its size each change only if their bit says so. */
public record HeapFields(Bits modifiesBase, AddressField base, Bits modifiesSize, Bits pages) {
    public static final HeapFields GENERAL = at(1, 12);
    public static final HeapFields DYNAMIC = at(6, 13);
    public static final HeapFields INDIRECT = at(8, 14);
    public static final HeapFields INSTRUCTION = at(10, 15);
    public static final int MAX_PAGES = 0xfffff;

    /** The surface state heap has no size. */
    public static final Bits MODIFIES_SURFACE_BASE = new Bits(4, 0, 1);

    public static final AddressField SURFACE_BASE = new AddressField(4, 12);

    private static HeapFields at(int baseDword, int sizeDword) {
        return new HeapFields(
                new Bits(baseDword, 0, 1),
                new AddressField(baseDword, 12),
                new Bits(sizeDword, 0, 1),
                new Bits(sizeDword, 12, 20));
    }

    void set(int[] dwords, int at, long address, long bytes) {
        modifiesBase.set(dwords, at, 1);
        base.set(dwords, at, address);
        modifiesSize.set(dwords, at, 1);
        pages.set(dwords, at, (int) Math.min(Math.ceilDiv(bytes, Drm.PAGE_BYTES), MAX_PAGES));
    }
}

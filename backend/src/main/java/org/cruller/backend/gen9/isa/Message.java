package org.cruller.backend.gen9.isa;

/**
 * What a send asks of a shared function. Its payload is {@link #length} registers from the first source, and then
 * {@link #extraLength} from the second.
 *
 * @param isIndirect whether a descriptor is in the address register, and so is not known here
 */
public record Message(int descriptor, int extendedDescriptor, boolean isIndirect) implements EuInstruction.Extra {
    public static final int SAMPLER = 0x2;
    public static final int GATEWAY = 0x3;
    public static final int SAMPLER_CACHE = 0x4;
    public static final int SPAWNER = 0x7;
    public static final int CONSTANT_CACHE = 0x9;
    public static final int DATA_PORT_0 = 0xa;
    public static final int DATA_PORT_1 = 0xc;

    static final int END_OF_THREAD = 1 << 5;

    public int sharedFunction() {
        return extendedDescriptor & 0xf;
    }

    public boolean endsThread() {
        return (extendedDescriptor & END_OF_THREAD) != 0;
    }

    public int length() {
        return field(25, 4);
    }

    public int extraLength() {
        return extendedDescriptor >>> 6 & 0xf;
    }

    public int responseLength() {
        return field(20, 5);
    }

    public boolean hasHeader() {
        return bit(19);
    }

    public int bindingTableIndex() {
        return field(0, 8);
    }

    public int field(int low, int width) {
        return descriptor >>> low & (1 << width) - 1;
    }

    public boolean bit(int index) {
        return field(index, 1) != 0;
    }
}

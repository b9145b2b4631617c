package org.cruller.backend.gen9.isa;

/** The type of an operand. UV, V and VF are immediates that pack several small values. */
public enum DataType {
    UB(1),
    B(1),
    UW(2),
    W(2),
    UD(4),
    D(4),
    UQ(8),
    Q(8),
    HF(2),
    F(4),
    DF(8),
    UV(2),
    V(2),
    VF(4);

    private final int bytes;

    DataType(int bytes) {
        this.bytes = bytes;
    }

    /** The size of one channel's value. */
    public int bytes() {
        return bytes;
    }

    public int bits() {
        return bytes * Byte.SIZE;
    }

    public boolean isReal() {
        return this == HF || this == F || this == DF || this == VF;
    }

    public boolean isSignedInteger() {
        return this == B || this == W || this == D || this == Q || this == V;
    }

    public boolean isPacked() {
        return this == UV || this == V || this == VF;
    }
}

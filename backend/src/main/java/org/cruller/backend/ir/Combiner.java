package org.cruller.backend.ir;

/** How the values of several work-items become one, in any order. */
public enum Combiner implements Detail {
    ADD(Op.ADD),
    OR(Op.OR),
    SMIN(Op.SMIN),
    SMAX(Op.SMAX),
    UMIN(Op.UMIN),
    UMAX(Op.UMAX),
    FADD(Op.FADD),
    FMIN(Op.FMIN),
    FMAX(Op.FMAX),
    AND(Op.AND),
    XOR(Op.XOR);

    private final Op op;

    Combiner(Op op) {
        this.op = op;
    }

    /** The operation on two values. */
    public Op op() {
        return op;
    }

    public boolean isReal() {
        return this == FADD || this == FMIN || this == FMAX;
    }

    /** What no work-items give. */
    public Constant identity(Type type) {
        long signBit = 1L << (type.bits() - 1);
        return switch (this) {
            case ADD, OR, XOR, UMAX, FADD -> Constant.zero(type);
            case SMIN -> new Constant(type, signBit - 1);
            case SMAX -> new Constant(type, signBit);
            case UMIN, AND -> new Constant(type, -1);
            case FMIN -> Constant.real(type, Double.POSITIVE_INFINITY);
            case FMAX -> Constant.real(type, Double.NEGATIVE_INFINITY);
        };
    }
}

package org.cruller.backend.ir;

/**
 * A scalar constant, or a vector with that scalar in every element. An undefined value is zero, so that no kernel
 * depends on what a register held before.
 *
 * @param bits an integer sign-extended to 64 bits (so true is -1), a real's raw bits likewise, or an address
 */
public record Constant(Type type, long bits) implements Value {
    public static final Constant TRUE = new Constant(Type.I1, 1);
    public static final Constant FALSE = new Constant(Type.I1, 0);

    public Constant {
        int unused = Math.max(0, 64 - type.element().bits());
        bits = bits << unused >> unused;
    }

    public static Constant zero(Type type) {
        return new Constant(type, 0);
    }

    public static Constant i32(int value) {
        return new Constant(Type.I32, value);
    }

    public static Constant i64(long value) {
        return new Constant(Type.I64, value);
    }

    /** The value as a real of that type. It is rounded to a float on the way to a half. */
    public static Constant real(Type type, double value) {
        return new Constant(
                type,
                switch (type.element().bits()) {
                    case 16 -> Float.floatToFloat16((float) value);
                    case 32 -> Float.floatToRawIntBits((float) value);
                    default -> Double.doubleToRawLongBits(value);
                });
    }

    /** The value of a real. */
    public double real() {
        return switch (type.element().bits()) {
            case 16 -> Float.float16ToFloat((short) bits);
            case 32 -> Float.intBitsToFloat((int) bits);
            default -> Double.longBitsToDouble(bits);
        };
    }

    /** The bits, zero-extended. */
    public long unsigned() {
        int unused = Math.max(0, 64 - type.element().bits());
        return bits << unused >>> unused;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Constant that && bits == that.bits && type.equals(that.type);
    }

    @Override
    public int hashCode() {
        return 31 * Long.hashCode(bits) + type.hashCode();
    }
}

package org.cruller.backend.vectorize;

import java.util.Locale;

/**
 * How a value differs between lanes.
 *
 * @param stride what each lane adds to the one before it, wrapping; meaningless when varying
 */
public record Shape(Kind kind, long stride) {
    public static final Shape UNIFORM = new Shape(Kind.AFFINE, 0);
    public static final Shape VARYING = new Shape(Kind.VARYING, 0);

    /** How far the stride can be trusted, from the most to the least. */
    public enum Kind {
        /** Always: the first lane's value says everything. */
        AFFINE,
        /** Usually, as for a clamped or widened index. A test on scalars tells at run time. */
        LIKELY,
        /** Tested likewise, but it rests on an argument, such as a divisor, and may fail for every vector. */
        GUESSED,
        VARYING
    }

    public static Shape affine(long stride) {
        return new Shape(Kind.AFFINE, stride);
    }

    public static Shape likely(long stride) {
        return new Shape(Kind.LIKELY, stride);
    }

    public static Shape guessed(long stride) {
        return new Shape(Kind.GUESSED, stride);
    }

    /** Whether the stride holds only where a test says so. */
    public boolean isGuarded() {
        return !isAffine() && !isVarying();
    }

    public boolean isUniform() {
        return kind == Kind.AFFINE && stride == 0;
    }

    public boolean isAffine() {
        return kind == Kind.AFFINE;
    }

    public boolean isVarying() {
        return kind == Kind.VARYING;
    }

    boolean sameAs(Shape other) {
        return kind == other.kind && stride == other.stride;
    }

    @Override
    public String toString() {
        return isUniform() ? "uniform" : isVarying() ? "varying" : kind.name().toLowerCase(Locale.ROOT) + " " + stride;
    }
}

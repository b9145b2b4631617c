package org.cruller.backend.ir;

/** A function's parameter. A struct that a kernel takes by value is a private pointer to it. */
public final class Parameter implements Value {
    private final int index;
    private final Type type;

    Parameter(int index, Type type) {
        this.index = index;
        this.type = type;
    }

    public int index() {
        return index;
    }

    @Override
    public Type type() {
        return type;
    }
}

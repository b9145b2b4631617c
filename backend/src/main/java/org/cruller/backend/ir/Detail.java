package org.cruller.backend.ir;

/** What an instruction needs to know besides its operation and operands. */
public sealed interface Detail
        permits Detail.None,
                Detail.Name,
                Detail.Index,
                Detail.Access,
                Detail.Allocation,
                Atomic,
                Comparison,
                ImageField,
                WorkItem {
    Detail NONE = new None();

    /** Nothing. */
    record None() implements Detail {}

    /** A function's name. */
    record Name(String name) implements Detail {}

    /** A small number whose meaning the operation gives. */
    record Index(int index) implements Detail {}

    /** How a load or store may treat its address. */
    record Access(int alignment, boolean isVolatile) implements Detail {}

    /** The bytes of a private variable. */
    record Allocation(long size, int alignment) implements Detail {}
}

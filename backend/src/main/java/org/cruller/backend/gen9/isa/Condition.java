package org.cruller.backend.gen9.isa;

/** A condition modifier: the test whose outcome goes to a flag register. */
public enum Condition {
    NONE,
    EQ,
    NE,
    GT,
    GE,
    LT,
    LE,
    /** Overflow. */
    OV,
    /** Unordered. */
    UN,
    /** The early out of a math macro: the first step has given the final result. */
    EO
}

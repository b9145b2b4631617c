package org.cruller.backend.ir;

/** An atomic update of an integer in memory. All are sequentially consistent. */
public enum Atomic implements Detail {
    EXCHANGE,
    COMPARE_EXCHANGE,
    ADD,
    SUB,
    AND,
    OR,
    XOR,
    SMIN,
    SMAX,
    UMIN,
    UMAX
}

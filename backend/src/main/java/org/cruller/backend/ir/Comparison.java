package org.cruller.backend.ir;

/** A relation between two values. Those of reals begin with F, then O if a NaN makes them false or U if true. */
public enum Comparison implements Detail {
    EQ,
    NE,
    SLT,
    SLE,
    SGT,
    SGE,
    ULT,
    ULE,
    UGT,
    UGE,
    FOEQ,
    FONE,
    FOLT,
    FOLE,
    FOGT,
    FOGE,
    FORD,
    FUEQ,
    FUNE,
    FULT,
    FULE,
    FUGT,
    FUGE,
    FUNO;

    public boolean isReal() {
        return compareTo(FOEQ) >= 0;
    }
}

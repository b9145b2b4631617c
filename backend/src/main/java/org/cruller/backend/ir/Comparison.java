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

    /** The same relation between signed integers. */
    public Comparison signed() {
        return switch (this) {
            case ULT -> SLT;
            case ULE -> SLE;
            case UGT -> SGT;
            case UGE -> SGE;
            default -> this;
        };
    }

    /** The relation that holds with the operands exchanged. */
    public Comparison swapped() {
        return switch (this) {
            case SLT -> SGT;
            case SLE -> SGE;
            case SGT -> SLT;
            case SGE -> SLE;
            case ULT -> UGT;
            case ULE -> UGE;
            case UGT -> ULT;
            case UGE -> ULE;
            case FOLT -> FOGT;
            case FOLE -> FOGE;
            case FOGT -> FOLT;
            case FOGE -> FOLE;
            case FULT -> FUGT;
            case FULE -> FUGE;
            case FUGT -> FULT;
            case FUGE -> FULE;
            case EQ, NE, FOEQ, FONE, FORD, FUEQ, FUNE, FUNO -> this;
        };
    }
}

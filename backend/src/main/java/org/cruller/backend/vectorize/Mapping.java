package org.cruller.backend.vectorize;

/** Which work-items share a vector. In each, the lanes count up in x of the local id that the code generator gives. */
public enum Mapping {
    /** Neighbours in x, across the borders of work-groups. For kernels whose work-items share nothing. */
    SPAN,
    /** Neighbours in one row of a work-group. */
    ROWS,
    /** Neighbours in a work-group taken as one long row. For groups whose rows are too short to fill a vector. */
    FLAT
}

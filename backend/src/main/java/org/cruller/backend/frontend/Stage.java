package org.cruller.backend.frontend;

/** A point in the front end at which a program can be shown as text. */
public enum Stage {
    /** What clang makes of the source. */
    LLVM,
    /** That, read into Cruller's IR. */
    IR,
    /** Each kernel as its image holds it: with all calls inlined, in scalars, and simplified. */
    LINKED
}

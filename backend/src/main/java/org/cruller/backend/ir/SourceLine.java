package org.cruller.backend.ir;

/** A place in the user's source. Code from the built-in library takes the place of its call. */
public record SourceLine(String file, int line) {
    public static final SourceLine UNKNOWN = new SourceLine("", 0);
}

package org.cruller.backend.ir;

/** A place in the user's source. Code from the built-in library takes the place of its call. */
public record SourceLine(String file, int line) {
    public static final SourceLine UNKNOWN = new SourceLine("", 0);

    /** Of an access that the program did not ask for, which is never reported. */
    public static final SourceLine HIDDEN = new SourceLine("", -1);

    @Override
    public boolean equals(Object other) {
        return other instanceof SourceLine that && line == that.line && file.equals(that.file);
    }

    @Override
    public int hashCode() {
        return 31 * file.hashCode() + line;
    }
}

package org.cruller.backend;

/** Says why a program cannot be built. The message is the build log. */
public final class BuildException extends Exception {
    /** Which input was at fault. */
    public enum Kind {
        OPTIONS,
        SOURCE,
        BINARY,
        /** None: the compiler itself is missing or failed. */
        COMPILER
    }

    private final Kind kind;

    public BuildException(Kind kind, String log) {
        super(log);
        this.kind = kind;
    }

    public Kind kind() {
        return kind;
    }
}

package org.cruller.backend.ir;

/** Says that code is malformed, past a limit, or something that the IR cannot express. The message is for users. */
public final class IrException extends RuntimeException {
    private final String logLine;

    public IrException(String message) {
        this(SourceLine.UNKNOWN, message);
    }

    public IrException(SourceLine source, String message) {
        super(place(source) + message);
        logLine = place(source) + "error: " + message + "\n";
    }

    /** The message as a line of a build log, in the form of clang's. */
    public String logLine() {
        return logLine;
    }

    private static String place(SourceLine source) {
        return source.line() == 0 ? "" : source.file() + ":" + source.line() + ": ";
    }
}

package org.cruller.backend.ir;

/** Says that code is malformed, past a limit, or something that the IR cannot express. The message is for users. */
public final class IrException extends RuntimeException {
    public IrException(String message) {
        super(message);
    }

    public IrException(SourceLine source, String message) {
        super(source.line() == 0 ? message : source.file() + ":" + source.line() + ": " + message);
    }
}

package org.cruller.runtime;

import org.cruller.backend.BuildException;

/** A program did not build. The message includes the log. */
public final class ProgramBuildException extends OpenClException {
    private final String log;

    ProgramBuildException(BuildException cause) {
        super(codeOf(cause.kind()), "The program did not build:\n" + cause.getMessage(), cause);
        this.log = String.valueOf(cause.getMessage());
    }

    /** The compiler's diagnostics. */
    public String log() {
        return log;
    }

    private static ErrorCode codeOf(BuildException.Kind kind) {
        return switch (kind) {
            case OPTIONS -> ErrorCode.INVALID_BUILD_OPTIONS;
            case SOURCE -> ErrorCode.BUILD_PROGRAM_FAILURE;
            case BINARY -> ErrorCode.INVALID_BINARY;
            case COMPILER -> ErrorCode.COMPILER_NOT_AVAILABLE;
        };
    }
}

package org.cruller.runtime;

import org.cruller.backend.BuildException;

/** A program did not build. The message includes the log. */
public final class ProgramBuildException extends OpenClException {
    private final String log;

    ProgramBuildException(BuildException cause) {
        this(cause, ErrorCode.INVALID_BUILD_OPTIONS, ErrorCode.BUILD_PROGRAM_FAILURE);
    }

    /** Each call that builds has its own codes for faults in its options and in its source. */
    ProgramBuildException(BuildException cause, ErrorCode options, ErrorCode source) {
        super(codeOf(cause.kind(), options, source), "The program did not build:\n" + cause.getMessage(), cause);
        this.log = String.valueOf(cause.getMessage());
    }

    /** The compiler's diagnostics. */
    public String log() {
        return log;
    }

    private static ErrorCode codeOf(BuildException.Kind kind, ErrorCode options, ErrorCode source) {
        return switch (kind) {
            case OPTIONS -> options;
            case SOURCE -> source;
            case BINARY -> ErrorCode.INVALID_BINARY;
            case COMPILER -> ErrorCode.COMPILER_NOT_AVAILABLE;
        };
    }
}

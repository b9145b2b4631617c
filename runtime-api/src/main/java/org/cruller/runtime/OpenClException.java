package org.cruller.runtime;

import org.cruller.runtime.driver.DriverException;
import org.jspecify.annotations.Nullable;

/** A call or a command failed. It has the error code that OpenCL specifies, and a message that names the cause. */
public sealed class OpenClException extends RuntimeException permits ProgramBuildException {
    private final ErrorCode code;

    public OpenClException(ErrorCode code, String message) {
        this(code, message, null);
    }

    public OpenClException(ErrorCode code, String message, @Nullable Throwable cause) {
        super(message + " (CL_" + code + ")", cause);
        this.code = code;
    }

    public ErrorCode code() {
        return code;
    }

    /** Says in OpenCL's terms that {@code action} ended in whatever a driver threw. */
    static OpenClException from(String action, Throwable thrown) {
        if (thrown instanceof OpenClException known) {
            return known;
        }
        ErrorCode code = thrown instanceof OutOfMemoryError ? ErrorCode.OUT_OF_HOST_MEMORY : ErrorCode.OUT_OF_RESOURCES;
        String reason = thrown instanceof DriverException ? thrown.getMessage() : thrown.toString();
        return new OpenClException(code, action + " failed: " + reason, thrown);
    }
}

package org.cruller.runtime.driver;

/** A callback failed. */
public final class DriverException extends RuntimeException {
    /** What went wrong, as far as the runtime can act on it. */
    public enum Reason {
        OUT_OF_MEMORY,
        INVALID_ARGUMENT,
        /** The device took the work and could not finish it. */
        EXECUTION_FAILED,
        DEVICE_LOST
    }

    private final Reason reason;

    public DriverException(Reason reason, String message) {
        super(message);
        this.reason = reason;
    }

    public Reason reason() {
        return reason;
    }
}

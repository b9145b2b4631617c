package org.cruller.backend.exec;

/** Says why a kernel cannot be run. */
public final class KernelException extends RuntimeException {
    public KernelException(String message) {
        super(message);
    }

    public KernelException(String message, Throwable cause) {
        super(message, cause);
    }
}

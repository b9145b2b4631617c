package org.cruller.emulator;

import org.cruller.backend.exec.KernelException;

/** Says why a batch cannot go on. Hardware would hang or fault. */
final class BatchException extends RuntimeException {
    BatchException(String message) {
        super(message, null, false, false);
    }

    /** Any failure in words, with its class unless it is one that is meant for users. */
    static String describe(Throwable thrown) {
        boolean isExpected = thrown instanceof BatchException || thrown instanceof KernelException;
        return isExpected ? String.valueOf(thrown.getMessage()) : thrown.toString();
    }
}

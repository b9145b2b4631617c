package org.cruller.backend.exec;

import org.cruller.backend.abi.KernelInfo;

/** Says why a kernel cannot be run. */
public final class KernelException extends RuntimeException {
    public KernelException(String message) {
        super(message);
    }

    public KernelException(String message, Throwable cause) {
        super(message, cause);
    }

    static KernelException noMachineCode(KernelInfo kernel, Exception cause) {
        return new KernelException(
                "Cannot make machine code of kernel '" + kernel.name() + "': " + cause.getMessage(), cause);
    }
}

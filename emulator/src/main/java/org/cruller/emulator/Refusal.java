package org.cruller.emulator;

import org.cruller.intel.drm.Errno;

/** Ends a system call with an error number. */
final class Refusal extends RuntimeException {
    final int errno;

    Refusal(int errno) {
        super(Errno.name(errno), null, false, false);
        this.errno = errno;
    }

    static void unless(boolean isValid, int errno) {
        if (!isValid) {
            throw new Refusal(errno);
        }
    }
}

package org.cruller.intel.drm;

import org.cruller.runtime.driver.DriverException;
import org.cruller.runtime.driver.DriverException.Reason;

/** Linux's error numbers, as far as i915 uses them. */
public final class Errno {
    public static final int EPERM = 1;
    public static final int ENOENT = 2;
    public static final int EINTR = 4;
    public static final int EIO = 5;
    public static final int ENXIO = 6;
    public static final int E2BIG = 7;
    public static final int EBADF = 9;
    public static final int EAGAIN = 11;
    public static final int ENOMEM = 12;
    public static final int EFAULT = 14;
    public static final int ENODEV = 19;
    public static final int EINVAL = 22;
    public static final int ENOTTY = 25;
    public static final int ENOSPC = 28;
    public static final int ETIME = 62;

    private Errno() {}

    /** Whether the request did nothing, and should be made again. */
    public static boolean meansRetry(int errno) {
        return errno == EINTR || errno == EAGAIN;
    }

    /** What a call that ended with an error number means to the runtime. */
    public static DriverException failure(String call, int errno) {
        Reason reason =
                switch (errno) {
                    case ENOMEM, ENOSPC, E2BIG -> Reason.OUT_OF_MEMORY;
                    case EIO, ENODEV, EBADF -> Reason.DEVICE_LOST;
                    default -> Reason.INVALID_ARGUMENT;
                };
        return new DriverException(reason, call + " failed with " + name(errno));
    }

    public static String name(int errno) {
        return switch (errno) {
            case EPERM -> "EPERM";
            case ENOENT -> "ENOENT";
            case EINTR -> "EINTR";
            case EIO -> "EIO";
            case ENXIO -> "ENXIO";
            case E2BIG -> "E2BIG";
            case EBADF -> "EBADF";
            case EAGAIN -> "EAGAIN";
            case ENOMEM -> "ENOMEM";
            case EFAULT -> "EFAULT";
            case ENODEV -> "ENODEV";
            case EINVAL -> "EINVAL";
            case ENOTTY -> "ENOTTY";
            case ENOSPC -> "ENOSPC";
            case ETIME -> "ETIME";
            default -> "errno " + errno;
        };
    }
}

package org.cruller.emulator.fault;

import java.time.Duration;
import org.cruller.intel.drm.Errno;

/** One way for the device to misbehave. {@link FaultSpec} reads them from text. */
public sealed interface Fault {
    /** A fault that has no occasions holds all the time. */
    default When when() {
        return When.always();
    }

    /**
     * A call fails and does nothing, except that a {@code close} callback still closes.
     *
     * @param call an ioctl ({@code GEM_CREATE}, {@code mmap}), a callback ({@code alloc}, {@code Gpgpu.close}), or the
     *     word {@code ioctl} or {@code callback} for any
     */
    record Fail(String call, int errno, When when) implements Fault {
        /** Linux keeps the results from -4095 to -1 for errors. */
        static final int MAX_ERRNO = 4095;

        public Fail {
            CallNames.check(call);
            if (errno < 1 || errno > MAX_ERRNO) {
                throw new IllegalArgumentException("an errno is from 1 to " + MAX_ERRNO);
            }
            if (Errno.meansRetry(errno) && when.isRelentless() && CallNames.isOnNode(call)) {
                throw new IllegalArgumentException("a driver would try again for ever; use eintr=N or eagain=N");
            }
        }

        public boolean isOfCallbacks() {
            return !CallNames.isOnNode(call);
        }
    }

    /** An ioctl fails {@code length} times in a row with EINTR or EAGAIN, and then goes through. */
    record Storm(int errno, int length, When when) implements Fault {
        public Storm {
            if (!Errno.meansRetry(errno) || length < 1) {
                throw new IllegalArgumentException("a storm is one or more of EINTR or EAGAIN");
            }
        }
    }

    /** Objects, with the host's memory that the device has been given, may total this much. */
    record MemoryLimit(long bytes) implements Fault {}

    /** A batch stays busy for a time, runs nothing, and ends in a reset. */
    record Hang(Duration time, When when) implements Fault {}

    /** A batch takes the device with it: no batch runs, and ioctls other than releases fail with ENODEV. */
    record Lost(When when) implements Fault {}

    /** A batch stays busy for a time before it runs. */
    record Delay(Duration time, When when) implements Fault {}

    /** The timestamp counter waits just short of its end, and wraps in the first launch. Add it before opening. */
    record Wrap() implements Fault {}

    /** Work-groups run in a random order, and so do the commands of out-of-order queues that are made from now on. */
    record Shuffle(long seed) implements Fault {}
}

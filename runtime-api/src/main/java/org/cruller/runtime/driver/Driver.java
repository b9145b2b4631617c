package org.cruller.runtime.driver;

import java.lang.foreign.MemorySegment;
import java.util.OptionalLong;

/** One open device. Thread-safe. Every callback, here and on the objects it gives, may throw {@link DriverException}. */
public interface Driver extends AutoCloseable {
    DeviceInfo info();

    /**
     * Whether the device works on the very bytes that {@link DriverBuffer#map} gives. If not, the runtime copies and
     * fills through the buffer's callbacks, and offers no shared virtual memory. Asked once.
     */
    default boolean sharesHostMemory() {
        return true;
    }

    /** New storage with undefined contents, aligned to a page. The name is for logs. */
    DriverBuffer alloc(String name, long size);

    /** Lets the device use the host's own memory, which may start anywhere and must outlive the buffer. */
    DriverBuffer allocUserptr(String name, MemorySegment memory);

    /** The state of one launch. */
    Gpgpu newGpgpu();

    /** The device's clock in nanoseconds, the same one that times launches. It never wraps or goes back. */
    long timestamp();

    /** The seed with which to shuffle the commands of out-of-order queues, if any. Asked when one is made. */
    default OptionalLong shuffleSeed() {
        return OptionalLong.empty();
    }

    /** Waits for the device and frees all that is left. */
    @Override
    void close();
}

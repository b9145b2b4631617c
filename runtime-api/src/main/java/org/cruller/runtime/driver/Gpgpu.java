package org.cruller.runtime.driver;

import java.lang.foreign.MemorySegment;
import java.util.List;
import org.cruller.backend.abi.Size3;
import org.cruller.backend.exec.Finding;

/**
 * One launch. The runtime calls {@link #setKernel}, the bind callbacks, {@link #setUpState} and {@link #walker} at
 * enqueue, which freezes the arguments; {@link #flush} when the launch may start; then {@link #sync} and {@link #close}.
 * Launches on one device run in the order of their flushes.
 */
public interface Gpgpu extends AutoCloseable {
    void setKernel(DeviceKernel kernel);

    /** The kernel that was set, so that the flush step needs nothing but this object. */
    DeviceKernel getKernel();

    /** Binds part of a buffer at a binding table index. An index that is never bound has a null surface. */
    void bindBuffer(int bti, DriverBuffer buffer, long offset, long size);

    void bindImage(int bti, DriverBuffer buffer, long offset, ImageSurface image);

    /** Lets the kernel reach a buffer that is no argument of it. */
    void makeResident(DriverBuffer buffer);

    /**
     * Writes the launch's state.
     *
     * @param payload the range and the arguments, copied before the call returns
     * @param localBytes the local memory of one work-group, arguments included
     * @param timed whether to record {@link #times}
     */
    void setUpState(MemorySegment payload, int localBytes, boolean timed);

    /** Writes the commands that run a box of work-groups. */
    void walker(Size3 localSize, Size3 firstGroup, Size3 groupCount);

    /** Submits the launch. It then makes progress without further calls. */
    void flush();

    /** Whether {@link #sync} would return at once. */
    boolean isFinished();

    /** Waits for the flushed launch, and throws if it failed. Several threads may wait at once. */
    void sync();

    /** When a timed launch ran, once it has finished. */
    ExecutionTimes times();

    /** The faults that the device saw in a finished launch, and had not seen before. A real GPU tells of none. */
    default List<Finding> findings() {
        return List.of();
    }

    /** Lets go of the launch's state and buffers, once the device is done with them. */
    @Override
    void close();
}

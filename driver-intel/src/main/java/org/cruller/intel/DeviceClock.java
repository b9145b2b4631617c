package org.cruller.intel;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.function.LongSupplier;
import org.cruller.intel.drm.Device;
import org.cruller.intel.drm.Ioctl;
import org.cruller.intel.gen9.Registers;
import org.cruller.runtime.driver.ExecutionTimes;

/**
 * Extends the GPU's 36-bit counter, which wraps every 95 minutes, to a clock that does not. The host's clock tells
 * roughly what the counter should read, so any number of wraps may pass unseen. Thread-safe.
 */
final class DeviceClock {
    private static final long NANOS_PER_SECOND = 1_000_000_000;

    /** How far the estimate may run ahead of the counter. */
    private static final long SLACK_TICKS = 1L << 30;

    private final I915 i915;
    private final long ticksPerSecond;
    private final LongSupplier hostNanos;
    private final MemorySegment request = Arena.ofAuto().allocate(Device.RegRead.BYTES);
    private long lastTicks;
    private long lastHostNanos;

    DeviceClock(I915 i915, long ticksPerSecond, LongSupplier hostNanos) {
        this.i915 = i915;
        this.ticksPerSecond = ticksPerSecond;
        this.hostNanos = hostNanos;
        Device.RegRead.OFFSET.set(request, Registers.TIMESTAMP | Device.RegRead.IN_HALVES);
        lastHostNanos = hostNanos.getAsLong();
        lastTicks = readCounter() & Registers.TIMESTAMP_MASK;
    }

    synchronized long nanos() {
        long now = hostNanos.getAsLong();
        lastTicks = Math.max(lastTicks, extend(readCounter(), earliestAt(now)));
        lastHostNanos = now;
        return toNanos(lastTicks);
    }

    /** A time in ticks that is a little before now. */
    synchronized long earliestTicks() {
        return earliestAt(hostNanos.getAsLong());
    }

    /** Turns two readings of the counter, taken after {@code earliestTicks}, into times. */
    ExecutionTimes times(long earliestTicks, long startCounter, long endCounter) {
        long start = extend(startCounter, earliestTicks);
        return new ExecutionTimes(toNanos(start), toNanos(extend(endCounter, start)));
    }

    int resolutionNanos() {
        return (int) Math.max(1, NANOS_PER_SECOND / ticksPerSecond);
    }

    private long earliestAt(long now) {
        return lastTicks + (long) ((now - lastHostNanos) * 1e-9 * ticksPerSecond) - SLACK_TICKS;
    }

    private long readCounter() {
        return Device.RegRead.VAL.get(i915.call(Ioctl.REG_READ, request));
    }

    /** The first time from {@code earliest} on at which the counter has this value. */
    private static long extend(long counter, long earliest) {
        return earliest + ((counter - earliest) & Registers.TIMESTAMP_MASK);
    }

    private long toNanos(long ticks) {
        return ticks / ticksPerSecond * NANOS_PER_SECOND + ticks % ticksPerSecond * NANOS_PER_SECOND / ticksPerSecond;
    }

    /** The host's monotonic clock. A class, since the first lambda costs a short process milliseconds. */
    static final class HostNanos implements LongSupplier {
        @Override
        public long getAsLong() {
            return System.nanoTime();
        }
    }
}

package org.cruller.intel;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.LongSupplier;
import org.cruller.intel.drm.Device;
import org.cruller.intel.drm.Ioctl;
import org.cruller.intel.gen9.Registers;
import org.cruller.runtime.driver.ExecutionTimes;
import org.cruller.runtime.driver.Timestamps;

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
    private boolean hasContextLag;
    private long contextLag;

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

    /**
     * Turns a packet that was written after {@code earliestTicks} into times. The start is put later by as long as the
     * context's clock stood still, which leaves the time that the kernel ran.
     */
    synchronized ExecutionTimes times(long earliestTicks, Timestamps counters) {
        long start = extend(counters.globalStart(), earliestTicks);
        long end = extend(counters.globalEnd(), start);
        // The context's counter wraps every six minutes, but how far it lags behind the device's changes slowly.
        long lag = start - counters.contextStart();
        contextLag = hasContextLag ? contextLag + (int) (lag - contextLag) : lag;
        hasContextLag = true;
        int stoodStill = (int) (end - counters.contextEnd() - lag);
        return new ExecutionTimes(
                toNanos(start + Math.clamp(stoodStill, 0, end - start)),
                toNanos(end),
                List.of(new Timestamps(start - contextLag, start, end - contextLag - stoodStill, end)));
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

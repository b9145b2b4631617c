package org.cruller.runtime;

/** The first start and the last end of an event's walkers, in raw ticks. The order is that of the bytes on the device. */
public record KernelTimestamps(long globalStart, long globalEnd, long contextStart, long contextEnd) {
    public static final int BYTES = 4 * Long.BYTES;
}

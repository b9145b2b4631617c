package org.cruller.runtime.driver;

/**
 * A timestamp packet: when one walker began and ended, in raw ticks of the context's clock and of the device's. The
 * driver has extended the counters to 64 bits, so they never wrap.
 */
public record Timestamps(long contextStart, long globalStart, long contextEnd, long globalEnd) {}

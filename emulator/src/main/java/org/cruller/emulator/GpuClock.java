package org.cruller.emulator;

import org.cruller.intel.gen9.Registers;

/** Skylake's timestamp counter, driven by the host's monotonic clock. */
final class GpuClock {
    static final int TICKS_PER_SECOND = 12_000_000;

    private static final int TICKS_PER_MICROSECOND = TICKS_PER_SECOND / 1_000_000;

    private final long origin = System.nanoTime();
    private final Supervisor supervisor;

    GpuClock(Supervisor supervisor) {
        this.supervisor = supervisor;
    }

    long ticks() {
        return supervisor.counter((System.nanoTime() - origin) * TICKS_PER_MICROSECOND / 1000)
                & Registers.TIMESTAMP_MASK;
    }
}

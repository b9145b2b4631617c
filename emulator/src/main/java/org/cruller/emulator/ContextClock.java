package org.cruller.emulator;

/**
 * A context's own 32-bit clock. On hardware it stands still while the context is switched out. Here it stands still
 * while a kernel is made ready, so that generating machine code is no part of a launch's time.
 */
final class ContextClock {
    private static final long STALE = -1;

    /** Until it is first read nobody can tell, so untimed launches are spared asking for the time. */
    private boolean hasBeenRead;

    private int lostTicks;
    private int pausedAt;
    private long reading = STALE;

    /** The device's clock. Commands that only store times take none, so a run of them shares one reading. */
    long globalTicks(GpuClock clock) {
        if (reading == STALE) {
            reading = clock.ticks();
        }
        return reading;
    }

    void timePasses() {
        reading = STALE;
    }

    int read(GpuClock clock) {
        hasBeenRead = true;
        return (int) globalTicks(clock) - lostTicks;
    }

    void pause(GpuClock clock) {
        if (hasBeenRead) {
            pausedAt = (int) globalTicks(clock);
        }
    }

    void resume(GpuClock clock) {
        if (hasBeenRead) {
            lostTicks += (int) clock.ticks() - pausedAt;
        }
    }
}

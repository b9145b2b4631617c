package org.cruller.emulator;

/**
 * A context's own 32-bit clock. On hardware it stands still while the context is switched out. Here it stands still
 * while a kernel is made ready, so that generating machine code is no part of a launch's time.
 */
final class ContextClock {
    /** Until it is first read nobody can tell, so untimed launches are spared asking for the time. */
    private boolean hasBeenRead;

    private int lostTicks;
    private int pausedAt;

    int read(GpuClock clock) {
        hasBeenRead = true;
        return (int) clock.ticks() - lostTicks;
    }

    void pause(GpuClock clock) {
        if (hasBeenRead) {
            pausedAt = (int) clock.ticks();
        }
    }

    void resume(GpuClock clock) {
        if (hasBeenRead) {
            lostTicks += (int) clock.ticks() - pausedAt;
        }
    }
}

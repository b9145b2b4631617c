package org.cruller.emulator.fault;

import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import org.cruller.backend.exec.Dispatch;
import org.cruller.backend.exec.KernelException;
import org.cruller.backend.exec.NativeKernel;
import org.cruller.emulator.SubmittedBatch;
import org.cruller.emulator.Supervisor;
import org.cruller.intel.gen9.Registers;

/** Hangs, loses, delays and shuffles the engine's work, and holds its counter, as the faults say. */
final class FaultyEngine implements Supervisor {
    private final Faults faults;
    private final boolean wraps;
    private long launches;
    private boolean hasLaunched;
    private long lastTicks;
    private long ticksAtFirstLaunch;

    FaultyEngine(Faults faults) {
        this.faults = faults;
        wraps = faults.standing(Fault.Wrap.class) != null;
    }

    @Override
    public synchronized long counter(long ticks) {
        if (!wraps) {
            return ticks;
        }
        lastTicks = Math.max(lastTicks, ticks);
        return Registers.TIMESTAMP_MASK + (hasLaunched ? lastTicks - ticksAtFirstLaunch : 0);
    }

    @Override
    public void batchStarting(SubmittedBatch batch) {
        if (faults.isLost || faults.strike(Fault.Lost.class, _ -> true) != null) {
            faults.isLost = true;
            throw new KernelException("by an injected fault, the device is lost");
        }
        Fault.Delay delay = faults.strike(Fault.Delay.class, _ -> true);
        if (delay != null) {
            pause(delay.time());
        }
        Fault.Hang hang = faults.strike(Fault.Hang.class, _ -> true);
        if (hang != null) {
            pause(hang.time());
            throw new KernelException("by an injected fault, the GPU hung for " + Quantities.show(hang.time()));
        }
    }

    @Override
    public synchronized NativeKernel launchStarting(NativeKernel kernel, Dispatch dispatch, long groups) {
        if (!hasLaunched) {
            hasLaunched = true;
            ticksAtFirstLaunch = lastTicks;
        }
        Fault.Shuffle shuffle = faults.standing(Fault.Shuffle.class);
        return shuffle == null
                ? kernel
                : new ShuffledKernel(kernel, new Permutation(groups, shuffle.seed(), launches++));
    }

    /** The thread may be the program's own, so an interrupt is kept for it. */
    private static void pause(Duration time) {
        boolean isInterrupted = false;
        long end = System.nanoTime() + time.toNanos();
        for (long left; (left = end - System.nanoTime()) > 0; ) {
            LockSupport.parkNanos(left);
            isInterrupted |= Thread.interrupted();
        }
        if (isInterrupted) {
            Thread.currentThread().interrupt();
        }
    }
}

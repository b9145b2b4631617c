package org.cruller.runtime;

import java.util.List;
import org.cruller.runtime.driver.ExecutionTimes;
import org.cruller.runtime.driver.Timestamps;
import org.jspecify.annotations.Nullable;

/** Gathers an {@link EndedCommand}. A command has one only while a listener observes commands. */
final class CommandTrace {
    private final Thread enqueuer = Thread.currentThread();
    private final long queued = System.nanoTime();
    private boolean hasRun;
    private long preparation;
    private long start;
    private long end;

    void ran(long start, long end) {
        this.hasRun = true;
        this.start = Math.max(queued, start);
        this.end = Math.max(this.start, end);
    }

    void ran(ExecutionTimes times, Device device) {
        long ahead = device.listeners().hostAhead(device);
        ran(times.start() + ahead, times.end() + ahead);
        for (Timestamps packet : times.packets()) {
            long stoodStill = packet.globalEnd() - packet.globalStart() - (packet.contextEnd() - packet.contextStart());
            preparation += stoodStill * device.info().timerNanos();
        }
    }

    EndedCommand end(Command command, EnqueueData data, Event[] waitList, @Nullable OpenClException failure) {
        if (!hasRun) {
            long now = System.nanoTime();
            ran(now, now);
        }
        String kernelName = data instanceof EnqueueData.Launch launch ? launch.kernelName() : null;
        return new EndedCommand(
                command,
                command.queue(),
                kernelName,
                enqueuer,
                List.of(waitList),
                queued,
                preparation,
                start,
                end,
                failure);
    }
}

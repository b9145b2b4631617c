package org.cruller.runtime;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers an {@link EndedCommand}. A command has one only while a listener observes commands. */
final class CommandTrace {
    private final Thread enqueuer = Thread.currentThread();
    private final long queued = System.nanoTime();
    private boolean hasRun;
    private long start;
    private long end;

    void ran(long start, long end) {
        this.hasRun = true;
        this.start = Math.max(queued, start);
        this.end = Math.max(this.start, end);
    }

    EndedCommand end(Command command, EnqueueData data, Event[] waitList, @Nullable OpenClException failure) {
        if (!hasRun) {
            long now = System.nanoTime();
            ran(now, now);
        }
        String kernelName = data instanceof EnqueueData.Launch launch ? launch.kernelName() : null;
        return new EndedCommand(
                command, command.queue(), kernelName, enqueuer, List.of(waitList), queued, start, end, failure);
    }
}

package org.cruller.runtime;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a listener is told of a command. Its times are by {@link System#nanoTime}.
 *
 * @param kernelName null unless it is a launch
 * @param start its end, if it never ran
 */
public record EndedCommand(
        Event event,
        CommandQueue queue,
        @Nullable String kernelName,
        Thread enqueuer,
        List<Event> waitList,
        long queued,
        long start,
        long end,
        @Nullable OpenClException failure) {}

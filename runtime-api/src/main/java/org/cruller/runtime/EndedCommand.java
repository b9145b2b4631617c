package org.cruller.runtime;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a listener is told of a command. Its times are by {@link System#nanoTime}.
 *
 * @param kernelName null unless it is a launch
 * @param preparation how long the device took, just before the start, to make or load the kernel's machine code
 * @param start its end, if it never ran
 */
public record EndedCommand(
        Event event,
        CommandQueue queue,
        @Nullable String kernelName,
        Thread enqueuer,
        List<Event> waitList,
        long queued,
        long preparation,
        long start,
        long end,
        @Nullable OpenClException failure) {}

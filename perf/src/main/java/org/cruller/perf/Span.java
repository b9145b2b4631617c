package org.cruller.perf;

import java.util.Map;

/**
 * Something that a thread or a queue did, between two readings of {@link System#nanoTime}.
 *
 * @param details what else there is to tell, by label
 */
record Span(Track track, Kind kind, String name, long start, long end, Map<String, String> details) {
    /** A row of the timeline. */
    record Track(long id, String name) {}

    enum Kind {
        CALL,
        BUILD,
        KERNEL,
        COMMAND
    }

    boolean hasFailed() {
        return details.containsKey(Activity.ERROR);
    }
}

package org.cruller.perf;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/**
 * Something that a thread or a queue did, between two readings of {@link System#nanoTime}.
 *
 * @param details what else there is to tell, by label
 */
public record Span(Track track, Kind kind, String name, long start, long end, Map<String, String> details) {
    /** The label of the detail that says why it failed. */
    public static final String ERROR = "error";

    /** Each launch takes a little setting up, which is not worth a span. */
    public static final long SHORTEST_PREPARATION_NANOS = 1_000_000;

    /** A row of the timeline. */
    public record Track(long id, String name) {
        /** It has the system's id of the thread, which debuggers show too and which no other process has. */
        public static Track ofCurrentThread() {
            try {
                String id = Files.readSymbolicLink(Path.of("/proc/thread-self"))
                        .getFileName()
                        .toString();
                return new Track(Long.parseLong(id), "thread " + id);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        /** A device's tracks are numbered apart from threads', and from those of another device in the process. */
        public static long firstIdFor(Object device) {
            return 1_000_000_000L + System.identityHashCode(device) % 1000 * 1_000_000L;
        }
    }

    /** Its category in a trace. */
    public enum Kind {
        CALL,
        BUILD,
        KERNEL,
        COMMAND
    }

    /** The making or loading of a kernel's machine code. */
    public static Span preparation(Track track, String kernel, long start, long end) {
        return new Span(track, Kind.BUILD, "machine code", start, end, Map.of("kernel", kernel));
    }

    boolean hasFailed() {
        return details.containsKey(ERROR);
    }
}

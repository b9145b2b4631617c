package org.cruller.perf;

import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.WeakHashMap;
import org.cruller.perf.Span.Kind;
import org.cruller.perf.Span.Track;
import org.cruller.runtime.CommandQueue;
import org.cruller.runtime.EndedCommand;
import org.cruller.runtime.ErrorCode;
import org.cruller.runtime.Event;
import org.cruller.runtime.Program;
import org.cruller.runtime.RuntimeListener;
import org.cruller.runtime.UserEvent;

/** Turns calls, builds and commands into spans on tracks, and what led to each command into links. */
abstract sealed class Activity implements RuntimeListener permits ChromeTrace, HtmlReport {
    private final long firstQueueId = Track.firstIdFor(this);

    private final Map<Thread, Track> callers = new WeakHashMap<>();
    private final Map<CommandQueue, Span> lastOnQueue = new WeakHashMap<>();
    private final Map<Event, Span> commands = new WeakHashMap<>();
    private int queues;

    /** Called with this object locked, as is {@link #link}. */
    abstract void add(Span span);

    /** The command followed from the span that covers that time on that track. */
    void link(String reason, Track from, long time, Span command) {}

    /** The name of the program that the process runs. */
    static String processName() {
        String command = ProcessHandle.current().info().command().orElse("process");
        return command.substring(command.lastIndexOf('/') + 1);
    }

    @Override
    public final boolean observesCommands() {
        return true;
    }

    @Override
    public final synchronized void callReturned(String function, long start, long end, int status) {
        Track track = currentTrack();
        callers.put(Thread.currentThread(), track);
        add(new Span(
                track, Kind.CALL, function, start, end, status == 0 ? Map.of() : Map.of(Span.ERROR, nameOf(status))));
    }

    @Override
    public final void programBuilt(Program program, long start, long end) {
        Map<String, String> details = new HashMap<>();
        if (!program.buildOptions().isEmpty()) {
            details.put("options", program.buildOptions());
        }
        if (program.buildStatus() != Program.BuildStatus.SUCCESS) {
            details.put(Span.ERROR, program.buildLog().lines().findFirst().orElse(""));
        }
        synchronized (this) {
            add(new Span(currentTrack(), Kind.BUILD, "build", start, end, details));
        }
    }

    @Override
    public final synchronized void commandEnded(EndedCommand command) {
        Span span = spanOf(command);
        Span previous = lastOnQueue.put(command.queue(), span);
        long prepared =
                Math.max(span.start() - command.preparation(), previous == null ? command.queued() : previous.end());
        if (span.start() - prepared > Span.SHORTEST_PREPARATION_NANOS) {
            add(Span.preparation(span.track(), span.name(), prepared, span.start()));
        }
        commands.put(command.event(), span);
        add(span);
        Track caller = callers.get(command.enqueuer());
        if (caller != null) {
            link("enqueue", caller, command.queued(), span);
        }
        for (Event event : command.waitList()) {
            Span earlier = commands.get(event);
            if (earlier != null) {
                link("wait", earlier.track(), earlier.start(), span);
            }
        }
    }

    private Span spanOf(EndedCommand command) {
        Span previous = lastOnQueue.get(command.queue());
        Track track = previous != null ? previous.track() : new Track(firstQueueId + queues, "queue " + queues++);
        // The device's clock is coarser than the host's, and a viewer drops spans that overlap.
        long start = previous == null ? command.start() : Math.max(command.start(), previous.end());
        for (Event event : command.waitList()) {
            Span earlier = commands.get(event);
            start = earlier == null ? start : Math.max(start, earlier.end());
        }
        Map<String, String> details = new LinkedHashMap<>();
        details.put("waited", (start - command.queued()) / 1000 + " µs");
        if (command.waitList().stream().anyMatch(UserEvent.class::isInstance)) {
            details.put("after", "a user event");
        }
        if (command.failure() != null) {
            details.put(Span.ERROR, String.valueOf(command.failure().getMessage()));
        }
        String kernel = command.kernelName();
        return new Span(
                track,
                kernel != null ? Kind.KERNEL : Kind.COMMAND,
                kernel != null ? kernel : command.event().type().name(),
                start,
                Math.max(start + 1, command.end()),
                details);
    }

    private Track currentTrack() {
        Track known = callers.get(Thread.currentThread());
        return known != null ? known : Track.ofCurrentThread();
    }

    private static String nameOf(int status) {
        return Arrays.stream(ErrorCode.values())
                .filter(code -> code.value() == status)
                .map(code -> "CL_" + code)
                .findFirst()
                .orElse(Integer.toString(status));
    }
}

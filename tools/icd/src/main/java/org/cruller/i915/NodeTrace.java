package org.cruller.i915;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.cruller.backend.exec.Dispatch;
import org.cruller.backend.exec.NativeKernel;
import org.cruller.emulator.SubmittedBatch;
import org.cruller.emulator.Supervisor;
import org.cruller.emulator.TestBench;
import org.cruller.emulator.watch.Call;
import org.cruller.perf.Span;
import org.cruller.perf.Span.Kind;
import org.cruller.perf.Span.Track;
import org.cruller.perf.TraceFile;
import org.jspecify.annotations.Nullable;

/** Traces a driver that is not Cruller's by what its node sees: calls, batches and launches. */
final class NodeTrace implements Supervisor, Consumer<Call> {
    private record Launch(String kernel, long groups, long start) {}

    private final TraceFile file;
    private final Track engine = new Track(Track.firstIdFor(this), "render engine");
    private long batchStart;
    private long idleSince;
    private @Nullable Launch running;

    private NodeTrace(String path) {
        file = new TraceFile(path);
    }

    static void start(TestBench bench, String path) {
        NodeTrace trace = new NodeTrace(path);
        bench.watchCalls(trace);
        bench.supervise(trace);
    }

    /** Each call is written at once, since nothing tells of the process's end, and a driver under test may crash. */
    @Override
    public synchronized void accept(Call call) {
        Map<String, String> details = new LinkedHashMap<>(call.arguments());
        details.put(call.hasFailed() ? Span.ERROR : "result", call.result());
        file.add(new Span(Track.ofCurrentThread(), Kind.CALL, call.name(), call.start(), call.end(), details));
        file.flush();
    }

    @Override
    public synchronized void batchStarting(SubmittedBatch batch) {
        batchStart = System.nanoTime();
        idleSince = batchStart;
    }

    @Override
    public synchronized NativeKernel launchStarting(NativeKernel kernel, Dispatch dispatch, long groups) {
        long ready = System.nanoTime();
        if (ready - idleSince > Span.SHORTEST_PREPARATION_NANOS) {
            file.add(Span.preparation(engine, kernel.toString(), idleSince, ready));
        }
        running = new Launch(kernel.toString(), groups, System.nanoTime());
        return kernel;
    }

    @Override
    public synchronized void launchEnded() {
        long end = System.nanoTime();
        if (running != null) {
            Map<String, String> details = Map.of("work-groups", Long.toString(running.groups));
            file.add(new Span(engine, Kind.KERNEL, running.kernel, running.start, end, details));
            running = null;
        }
        idleSince = System.nanoTime();
    }

    @Override
    public synchronized void batchEnded(@Nullable String failure) {
        Map<String, String> details = failure == null ? Map.of() : Map.of(Span.ERROR, failure);
        file.add(new Span(engine, Kind.COMMAND, "batch", batchStart, System.nanoTime(), details));
    }
}

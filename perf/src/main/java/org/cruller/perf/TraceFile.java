package org.cruller.perf;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.MinimalPrettyPrinter;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.cruller.runtime.files.SharedFile;

/** Writes spans in Chrome's trace event format, a part at a time. Not thread-safe, but several may share a file. */
public final class TraceFile {
    private static final int PART_CHARACTERS = 1 << 20;
    private static final String SEPARATOR = ",\n";

    private final SharedFile file;
    private final long pid = ProcessHandle.current().pid();
    private final StringWriter part = new StringWriter();
    private final Set<Long> namedTracks = new HashSet<>();
    private final JsonGenerator json;
    private boolean isWritable = true;

    /** Links' ids are shared by all that write to the file. */
    private long nextLink = ThreadLocalRandom.current().nextLong();

    /** The fields that one kind of event has. */
    private interface Fields {
        void write() throws IOException;
    }

    public TraceFile(String path) {
        file = new SharedFile(
                path,
                "{\"traceEvents\":[\n",
                SEPARATOR,
                "\n],\"displayTimeUnit\":\"ns\",\"otherData\":{\"by\":\"Cruller\"}}\n");
        try {
            json = new JsonFactory().createGenerator(part).setPrettyPrinter(new MinimalPrettyPrinter(SEPARATOR));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        event("M", "process_name", 0, () -> arguments(Map.of("name", Activity.processName())));
    }

    public void add(Span span) {
        long track = span.track().id();
        if (namedTracks.add(track)) {
            event(
                    "M",
                    "thread_name",
                    track,
                    () -> arguments(Map.of("name", span.track().name())));
        }
        event("X", span.name(), track, () -> {
            json.writeStringField("cat", span.kind().name().toLowerCase(Locale.ROOT));
            micros("ts", span.start());
            micros("dur", span.end() - span.start());
            arguments(span.details());
        });
    }

    void link(String reason, Span.Track from, long time, Span command) {
        String id = "0x" + Long.toHexString(nextLink++);
        event("s", reason, from.id(), () -> flow(id, time));
        event("f", reason, command.track().id(), () -> flow(id, command.start()));
    }

    private void flow(String id, long time) throws IOException {
        json.writeStringField("cat", "dependency");
        json.writeStringField("id", id);
        json.writeStringField("bp", "e");
        micros("ts", time);
    }

    private void event(String phase, String name, long track, Fields fields) {
        try {
            json.writeStartObject();
            json.writeStringField("ph", phase);
            json.writeStringField("name", name);
            json.writeNumberField("pid", pid);
            json.writeNumberField("tid", track);
            fields.write();
            json.writeEndObject();
            json.flush();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (part.getBuffer().length() > PART_CHARACTERS) {
            flush();
        }
    }

    /** Brings the file up to date. */
    public void flush() {
        String events = part.toString();
        part.getBuffer().setLength(0);
        if (!events.isEmpty() && isWritable) {
            isWritable = Console.tryToAdd(
                    file, events.startsWith(SEPARATOR) ? events.substring(SEPARATOR.length()) : events);
        }
    }

    private void micros(String field, long nanos) throws IOException {
        json.writeNumberField(field, BigDecimal.valueOf(nanos, 3));
    }

    private void arguments(Map<String, String> values) throws IOException {
        json.writeObjectFieldStart("args");
        for (Map.Entry<String, String> value : values.entrySet()) {
            json.writeStringField(value.getKey(), value.getValue());
        }
        json.writeEndObject();
    }
}

package org.cruller.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.cruller.backend.abi.Size3;
import org.cruller.backend.exec.Finding;

/**
 * A JSON array that grows by a line for each finding. It is whole after each one, so it survives a crash, and several
 * processes can add to it.
 */
final class FindingsFile {
    private static final String EMPTY = "[\n]\n";
    private static final String END = "\n]\n";

    private final Path path;

    FindingsFile(Path path) {
        this.path = path;
        try {
            append("");
        } catch (IOException e) {
            throw new OpenClException(ErrorCode.DEVICE_NOT_AVAILABLE, "Cannot write findings to " + path + ": " + e, e);
        }
    }

    void add(Finding finding) {
        try {
            append(toJson(finding));
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot write a finding to " + path, e);
        }
    }

    // A file's lock keeps out other processes, and throws if another thread of this one has it.
    private void append(String element) throws IOException {
        synchronized (FindingsFile.class) {
            try (FileChannel file = FileChannel.open(
                            path, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
                    var _ = file.lock()) {
                if (file.size() == 0) {
                    file.write(UTF_8.encode(EMPTY));
                }
                long end = Math.max(0, file.size() - END.length());
                ByteBuffer last = ByteBuffer.allocate(END.length());
                file.read(last, end);
                if (!last.flip().equals(UTF_8.encode(END))) {
                    throw new IOException("it holds something else");
                }
                if (!element.isEmpty()) {
                    file.write(UTF_8.encode((file.size() == EMPTY.length() ? "\n" : ",\n") + element + END), end);
                }
            }
        }
    }

    private static String toJson(Finding finding) throws IOException {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = new JsonFactory().createGenerator(text)) {
            json.writeStartObject();
            json.writeStringField("kind", finding.kind().label());
            json.writeStringField("kernel", finding.kernel());
            json.writeStringField("file", finding.source().file());
            json.writeNumberField("line", finding.source().line());
            json.writeArrayFieldStart("workItems");
            for (Size3 id : finding.workItems()) {
                json.writeArray(new long[] {id.x(), id.y(), id.z()}, 0, 3);
            }
            json.writeEndArray();
            json.writeStringField("message", finding.describe());
            json.writeEndObject();
        }
        return text.toString();
    }
}

package org.cruller.runtime;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import org.cruller.backend.abi.Size3;
import org.cruller.backend.exec.Finding;
import org.cruller.runtime.files.SharedFile;

/**
 * A JSON array that grows by a line for each finding. It is whole after each one, so it survives a crash, and several
 * processes can add to it.
 */
final class FindingsFile {
    private final Path path;
    private final SharedFile file;

    FindingsFile(Path path) {
        this.path = path;
        file = new SharedFile(path.toString(), "[", ",", "\n]\n");
        try {
            file.add("");
        } catch (IOException e) {
            throw new OpenClException(ErrorCode.DEVICE_NOT_AVAILABLE, "Cannot write findings to " + path + ": " + e, e);
        }
    }

    void add(Finding finding) {
        try {
            file.add("\n" + toJson(finding));
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot write a finding to " + path, e);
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

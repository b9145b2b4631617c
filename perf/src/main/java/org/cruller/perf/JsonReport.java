package org.cruller.perf;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;

/** Kernel times as JSON. The field names are documented in {@code docs/profiling.md}. */
final class JsonReport {
    private JsonReport() {}

    static String format(KernelTimes times) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = new JsonFactory().createGenerator(text)) {
            json.writeStartObject();
            json.writeNumberField("pid", ProcessHandle.current().pid());
            json.writeArrayFieldStart("contexts");
            for (ContextTimes context : times.contexts()) {
                write(json, context);
            }
            json.writeEndArray();
            json.writeEndObject();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    private static void write(JsonGenerator json, ContextTimes context) throws IOException {
        json.writeStartObject();
        json.writeNumberField("number", context.number());
        json.writeNumberField("total_ns", context.total());
        json.writeArrayFieldStart("kernels");
        for (ContextTimes.Kernel kernel : context.kernels()) {
            json.writeStartObject();
            json.writeStringField("name", kernel.name());
            writeFields(json, kernel.statistics());
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeArrayFieldStart("variants");
        for (ContextTimes.Variant variant : context.variants()) {
            json.writeStartObject();
            json.writeStringField("name", variant.name());
            json.writeStringField("build_options", variant.buildOptions());
            writeFields(json, variant.statistics());
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    private static void writeFields(JsonGenerator json, Statistics statistics) throws IOException {
        json.writeNumberField("count", statistics.count());
        json.writeNumberField("total_ns", statistics.total());
        json.writeNumberField("mean_ns", Math.round(statistics.mean()));
        json.writeNumberField("deviation_ns", Math.round(statistics.deviation()));
        json.writeNumberField("min_ns", statistics.min());
        json.writeNumberField("p50_ns", statistics.p50());
        json.writeNumberField("p90_ns", statistics.p90());
        json.writeNumberField("p99_ns", statistics.p99());
        json.writeNumberField("max_ns", statistics.max());
    }
}

package org.cruller.tests;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The trace and the report of one run, in which two processes work at once and in another folder. */
class PicturesTest {
    @TempDir
    static Path folder;

    private static final List<Map<String, String>> EVENTS = new ArrayList<>();

    @BeforeAll
    static void runTwoProcesses() throws IOException {
        Files.writeString(folder.resolve("my trace.json"), "of an earlier run");
        ProcessBuilder command = Run.command(
                Run.LAUNCHER,
                "run",
                "--trace",
                "my trace.json",
                "--report=my report.html",
                "--",
                "sh",
                "-c",
                "cd /; \"$0\" & \"$0\" && wait $!",
                ProfilingTest.CLIENT);
        assertThat(Run.of(command.directory(folder.toFile())).cleanOutput()).isEmpty();
        readEvents(folder.resolve("my trace.json"));
    }

    @Test
    void shouldTraceEachProcessesCallsBuildsAndCommands() {
        Map<String, Long> counts = EVENTS.stream()
                .filter(event -> event.get("ph").equals("X"))
                .collect(groupingBy(event -> event.get("cat") + " " + event.get("name"), counting()));

        assertThat(EVENTS.stream().map(event -> event.get("pid")).distinct()).hasSize(2);
        assertThat(counts)
                .containsAllEntriesOf(Map.of(
                        "call clEnqueueNDRangeKernel", 2 * 16L,
                        "build build", 2 * 2L,
                        "kernel run", 2 * 14L,
                        "command READ_BUFFER", 2L));
        assertThat(with("error", "CL_INVALID_KERNEL_ARGS")).hasSize(2 * 2);
        assertThat(with("after", "a user event")).hasSize(2);
    }

    @Test
    void shouldLinkEachCommandToItsCallAndToWhatItWaitedFor() {
        List<String> links = new ArrayList<>();
        for (Map<String, String> start : with("ph", "s")) {
            Map<String, String> end = with("id", start.get("id")).getLast();
            assertThat(time(end, "ts")).isGreaterThanOrEqualTo(time(start, "ts"));
            links.add(spanAt(start) + " > " + spanAt(end));
        }

        assertThat(links.stream().collect(groupingBy(link -> link, counting())))
                .isEqualTo(Map.of(
                        "clEnqueueNDRangeKernel > run", 2 * 14L,
                        "clEnqueueReadBuffer > READ_BUFFER", 2L,
                        "run > READ_BUFFER", 2L));
    }

    @Test
    void shouldReportBothProcessesOnOnePageThatNeedsNothingElse() throws IOException {
        String page = Files.readString(folder.resolve("my report.html"));

        assertThat(page.split("<section>", -1)).hasSize(1 + 2);
        assertThat(page)
                .containsOnlyOnce("<script>")
                .containsOnlyOnce("</html>")
                .doesNotContain("src=", "href=", "url(", "<b>")
                .contains("class=\"bar diverged\" style=\"--share:25.0%\"", "<td>28,224</td>");
    }

    @Test
    void shouldShowSourceAsTextInABrowser() {
        assumeTrue(Run.of(Run.command("sh", "-c", "command -v chromium")).status() == 0, "Chromium is not installed");
        ProcessBuilder browser = Run.command(
                "chromium",
                "--headless",
                "--disable-gpu",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--user-data-dir=" + Path.of("target", "chromium").toAbsolutePath(),
                "--dump-dom",
                folder.resolve("my report.html").toUri());
        if (System.getProperty("user.name").equals("root")) {
            browser.command().add(1, "--no-sandbox");
        }

        assertThat(Run.of(browser).out())
                .contains("<title>Cruller report</title>")
                .contains("// &lt;/td&gt;&lt;script&gt;document.title = 'café'&lt;/script&gt; &amp;amp;</td>");
    }

    @Test
    void shouldLeaveOtherFilesAlone() throws IOException {
        Path notes = Files.writeString(folder.resolve("notes.txt"), "mine");
        ProcessBuilder command = Run.command(Run.LAUNCHER, "run", "--", ProfilingTest.CLIENT);
        command.environment().put("CRULLER_TRACE", notes.toString());
        long programBytes = Files.size(ProfilingTest.CLIENT);

        Run added = Run.of(command);
        Run forgotten = Run.cruller("run", "--report", ProfilingTest.CLIENT, "argument");

        assertThat(added.status()).isZero();
        assertThat(added.err()).contains("notes.txt (it holds something else");
        assertThat(notes).hasContent("mine");
        assertThat(forgotten.status()).isEqualTo(125);
        assertThat(ProfilingTest.CLIENT).hasSize(programBytes);
    }

    private static String spanAt(Map<String, String> point) {
        return with("ph", "X").stream()
                .filter(span -> span.get("pid").equals(point.get("pid"))
                        && span.get("tid").equals(point.get("tid")))
                .filter(span -> time(span, "ts") <= time(point, "ts"))
                .filter(span -> time(point, "ts") < time(span, "ts") + time(span, "dur"))
                .map(span -> span.get("name"))
                .findFirst()
                .orElse("nothing");
    }

    private static long time(Map<String, String> event, String field) {
        return new BigDecimal(event.get(field)).movePointRight(3).longValueExact();
    }

    private static List<Map<String, String>> with(String field, String value) {
        return EVENTS.stream().filter(event -> value.equals(event.get(field))).toList();
    }

    /** Each event's fields, and those of its arguments. */
    private static void readEvents(Path trace) throws IOException {
        try (JsonParser json = new JsonFactory().createParser(trace.toFile())) {
            for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
                int depth = json.getParsingContext().getNestingDepth();
                if (token == JsonToken.START_OBJECT && depth == 3) {
                    EVENTS.add(new HashMap<>());
                } else if (token.isScalarValue() && depth >= 3) {
                    EVENTS.getLast().putIfAbsent(json.currentName(), json.getText());
                }
            }
        }
    }
}

package org.cruller.perf;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** The report's timeline: a row for each thread and each queue. */
final class HtmlTimeline {
    private static final int LEAST_MARKS = 5;

    private final Html page;
    private final long origin;
    private final double length;

    private HtmlTimeline(Html page, List<Span> spans) {
        this.page = page;
        origin = spans.stream().mapToLong(Span::start).min().orElseThrow();
        length = (double) Math.max(1, spans.stream().mapToLong(Span::end).max().orElseThrow() - origin);
    }

    static void write(Html page, List<Span> spans, long leftOut) {
        page.element("h2", "Timeline");
        if (spans.isEmpty()) {
            page.element("p", "Nothing was called, built or enqueued.", "class", "note");
            return;
        }
        page.open("div", "class", "legend");
        for (Span.Kind kind : Span.Kind.values()) {
            page.element("i", "", "class", style(kind)).text(style(kind));
        }
        page.open("label").text("Zoom");
        page.empty("input", "type", "range", "min", "0", "max", "13", "step", "0.1", "value", "0");
        page.close().close();
        new HtmlTimeline(page, spans).tracks(spans);
        if (leftOut > 0) {
            page.element("p", Html.count(leftOut) + " later spans are not drawn. A trace has all.", "class", "note");
        }
    }

    private void tracks(List<Span> spans) {
        Map<Span.Track, List<Span>> byTrack = new TreeMap<>(Comparator.comparingLong(Span.Track::id));
        for (Span span : spans) {
            byTrack.computeIfAbsent(span.track(), _ -> new ArrayList<>()).add(span);
        }
        page.open("div", "class", "timeline").open("div", "class", "names").element("div", "");
        byTrack.keySet().forEach(track -> page.element("div", track.name()));
        page.close().open("div", "class", "view").open("div", "class", "tracks").open("div", "class", "axis");
        double step = markStep();
        for (int mark = 0; (mark + 1) * step <= length; mark++) {
            String label = mark == 0 ? "0" : Html.duration(step * mark);
            page.element("span", label, "style", "left:" + Html.percent(step * mark / length, 3));
        }
        page.close();
        for (List<Span> track : byTrack.values()) {
            page.open("div");
            track.stream().sorted(Comparator.comparingLong(Span::start)).forEach(this::span);
            page.close();
        }
        page.close().close().close();
    }

    /** One, two or five times a power of ten. */
    private double markStep() {
        double power = Math.pow(10, Math.floor(Math.log10(length / LEAST_MARKS)));
        double factor = length / LEAST_MARKS / power;
        return power * (factor >= 5 ? 5 : factor >= 2 ? 2 : 1);
    }

    private void span(Span span) {
        double nanos = (double) (span.end() - span.start());
        double since = (double) (span.start() - origin);
        StringBuilder title =
                new StringBuilder(span.name() + "\n" + Html.duration(nanos) + ", at " + Html.duration(since));
        span.details().forEach((label, value) -> title.append("\n" + label + ": " + value));
        page.element(
                "span",
                span.name(),
                "class",
                span.hasFailed() ? "failed" : style(span.kind()),
                "style",
                "left:" + Html.percent(since / length, 6) + ";width:" + Html.percent(nanos / length, 6),
                "title",
                title.toString());
    }

    private static String style(Span.Kind kind) {
        return kind.name().toLowerCase(Locale.ROOT);
    }
}

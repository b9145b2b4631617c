package org.cruller.perf;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.cruller.runtime.Device;
import org.cruller.runtime.files.SharedFile;
import org.jspecify.annotations.Nullable;

/** Gathers a timeline, kernel times and line profiles, and adds them to one self-contained page. */
public final class HtmlReport extends Activity {
    /** A browser draws this many with ease. */
    private static final int MOST_SPANS_OF_A_KIND = 5_000;

    private final String path;
    private final KernelTimer timer = new KernelTimer();
    private final LineProfiler profiler;
    private final List<Span> spans = new ArrayList<>();
    private final Map<Span.Kind, Long> counts = new EnumMap<>(Span.Kind.class);
    private @Nullable Device device;

    HtmlReport(String path, LineSelection selection) {
        this.path = path;
        profiler = new LineProfiler(selection);
    }

    /**
     * Gathers until it is removed or the device is closed, and then writes. An existing report is added to, and no other
     * file is touched.
     *
     * @param selection the kernels to profile by line, as {@link LineProfiler#start} takes them
     */
    public static HtmlReport start(Device device, Path file, String selection) {
        HtmlReport report = new HtmlReport(file.toString(), LineSelection.parse(selection));
        device.addListener(report);
        return report;
    }

    @Override
    public boolean attach(Device device) {
        this.device = device;
        device.addListener(timer);
        device.addListener(profiler);
        return true;
    }

    @Override
    void add(Span span) {
        if (counts.merge(span.kind(), 1L, Long::sum) <= MOST_SPANS_OF_A_KIND) {
            spans.add(span);
        }
    }

    @Override
    public void detach() {
        requireNonNull(device).removeListener(timer);
        device.removeListener(profiler);
        Html page = new Html().open("section");
        page.element("h1", processName());
        page.element(
                "p",
                "Process " + ProcessHandle.current().pid() + " on "
                        + device.info().name(),
                "class",
                "note");
        writeTimeline(page);
        List<KernelProfile> profiles = profiler.profiles();
        HtmlKernels.write(page, timer.times(), !profiles.isEmpty());
        HtmlSource.write(page, profiles);
        Console.tryToAdd(
                new SharedFile(path, header(), "\n", "\n</body></html><!-- Cruller -->\n"),
                page.close().toString());
    }

    private synchronized void writeTimeline(Html page) {
        long all = counts.values().stream().mapToLong(Long::longValue).sum();
        HtmlTimeline.write(page, spans, all - spans.size());
    }

    private static String header() {
        try (InputStream text = requireNonNull(HtmlReport.class.getResourceAsStream("report-head.html"))) {
            return new String(text.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

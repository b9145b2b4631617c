package org.cruller.perf;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;

/** The report's source listings, with heat and divergence beside each line. The slowest kernel comes first. */
final class HtmlSource {
    /** A program may be far longer than its kernel, so only this many lines around the code are shown. */
    private static final int CONTEXT_LINES = 4;

    /** From here up, a share is shown as 100%. */
    private static final double NO_DIVERGENCE = 0.9995;

    private HtmlSource() {}

    static void write(Html page, List<KernelProfile> profiles) {
        if (!profiles.isEmpty()) {
            page.element("h2", "Lines");
        }
        profiles.stream()
                .sorted(Comparator.comparingLong(KernelProfile::ticks).reversed())
                .forEach(kernel -> listing(page, kernel));
    }

    private static void listing(Html page, KernelProfile kernel) {
        page.open("h3")
                .text(kernel.name())
                .element("code", kernel.buildOptions())
                .close();
        page.table("source", "Time", "Active lanes", "Work-item visits", "Line", "");
        List<String> source = kernel.sourceLines();
        Map<Integer, LineProfile> listed = new HashMap<>();
        SortedSet<Integer> shown = new TreeSet<>();
        for (LineProfile line : kernel.lines()) {
            if (line.isInProgram() && line.line() <= source.size()) {
                listed.put(line.line(), line);
                int last = Math.min(source.size(), line.line() + CONTEXT_LINES);
                for (int near = Math.max(1, line.line() - CONTEXT_LINES); near <= last; near++) {
                    shown.add(near);
                }
            } else {
                figures(page, line).element("td", "" + line.line());
                page.element("td", "in " + line.file(), "class", "note").close();
            }
        }
        for (int number : shown) {
            if (number != shown.first() && !shown.contains(number - 1)) {
                page.open("tr").element("td", "⋮", "colspan", "4").close();
            }
            LineProfile line = listed.get(number);
            (line != null ? figures(page, line) : page.open("tr").element("td", "", "colspan", "3"))
                    .element("td", "" + number, "class", "note")
                    .element("td", source.get(number - 1))
                    .close();
        }
        page.close();
    }

    /** Opens a row. */
    private static Html figures(Html page, LineProfile line) {
        page.open("tr", "style", "--heat:" + Html.percent(Math.sqrt(line.timeShare()) / 2, 0));
        page.bar("time", line.timeShare());
        if (line.threadVisits() == 0) {
            page.element("td", "never run", "class", "note");
        } else {
            page.bar(line.activeShare() < NO_DIVERGENCE ? "diverged" : "together", line.activeShare());
        }
        return page.element("td", Html.count(line.workItemVisits()));
    }
}

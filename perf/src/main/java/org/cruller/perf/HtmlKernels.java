package org.cruller.perf;

/** The report's tables of kernel times, one for each context. */
final class HtmlKernels {
    private HtmlKernels() {}

    static void write(Html page, KernelTimes times, boolean hasProbes) {
        page.element("h2", "Kernels");
        if (times.contexts().isEmpty()) {
            page.element("p", "No kernel ran.", "class", "note");
        }
        for (ContextTimes context : times.contexts()) {
            String first = times.contexts().size() == 1 ? "Kernel" : "Kernel, in context " + context.number();
            page.table("kernels", first, "Share", "Total", "Launches", "Mean", "Median", "90%", "99%", "Longest");
            for (ContextTimes.Kernel kernel : context.kernels()) {
                row(page, kernel.name(), kernel.statistics(), context.total());
            }
            page.close();
        }
        if (hasProbes) {
            page.element("p", "These times include the probes of the line profiles.", "class", "note");
        }
    }

    private static void row(Html page, String name, Statistics times, long total) {
        page.open("tr").element("td", name).bar("time", (double) times.total() / Math.max(1, total));
        page.element("td", Html.duration((double) times.total())).element("td", Html.count(times.count()));
        page.element("td", Html.duration(times.mean()));
        for (long nanos : new long[] {times.p50(), times.p90(), times.p99(), times.max()}) {
            page.element("td", Html.duration((double) nanos));
        }
        page.close();
    }
}

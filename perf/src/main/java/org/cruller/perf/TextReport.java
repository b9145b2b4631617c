package org.cruller.perf;

import java.util.Formatter;
import java.util.List;
import java.util.Locale;

/** Beignet's format for kernel times, which people's scripts read. */
final class TextReport {
    private static final int OPTIONS_PER_LINE = 100;
    private static final String OPTIONS_BREAK = "\n" + " ".repeat(25);

    private final Formatter out = new Formatter(Locale.ROOT);

    private TextReport() {}

    static String format(KernelTimes times, boolean detailed) {
        TextReport report = new TextReport();
        for (ContextTimes context : times.contexts()) {
            report.context(context, detailed);
        }
        return report.out.toString();
    }

    private void context(ContextTimes context, boolean detailed) {
        out.format("[------------ CONTEXT %4d ------------]\n", context.number());
        summary(context);
        if (detailed) {
            out.format("\n  ->>>> KERNELS TIME DETAIL <<<<-\n");
            context.variants().forEach(this::detail);
        }
        out.format("[------------  CONTEXT ENDS------------]\n\n");
    }

    private void summary(ContextTimes context) {
        long total = context.total();
        out.format("  ->>>> KERNELS TIME SUMMARY <<<<-\n");
        for (ContextTimes.Kernel kernel : context.kernels()) {
            Statistics statistics = kernel.statistics();
            out.format(
                    "    [Kernel Name: %-30s Time(ms): (%4.1f%%) %9.2f  Count: %-7d  Ave(ms): %7.2f  Dev: %.1f%%]\n",
                    kernel.name(),
                    percent((double) statistics.total(), (double) total),
                    millis((double) statistics.total()),
                    statistics.count(),
                    millis(statistics.mean()),
                    percent(statistics.deviation(), statistics.mean()));
        }
        out.format("    Total : %.2f\n", millis((double) total));
    }

    private void detail(ContextTimes.Variant variant) {
        Statistics statistics = variant.statistics();
        out.format("    [Kernel Name : %30s   Time(ms): %.2f]\n", variant.name(), millis((double) statistics.total()));
        if (!variant.buildOptions().isEmpty()) {
            out.format("      ->Build Options : %s\n", wrap(variant.buildOptions()));
        }
        List<Long> rounds = variant.rounds();
        for (int i = 0; i < rounds.size(); i++) {
            out.format(
                    "      Execution Round%5d : %.2f (ms)\n",
                    i + 1, millis(rounds.get(i).doubleValue()));
        }
        if (statistics.count() > rounds.size()) {
            out.format("      (%d later rounds are counted, but not listed)\n", statistics.count() - rounds.size());
        }
    }

    private static String wrap(String options) {
        StringBuilder wrapped = new StringBuilder();
        int[] characters = Console.printable(options).codePoints().toArray();
        for (int i = 0; i < characters.length; i++) {
            if (i > 0 && i % OPTIONS_PER_LINE == 0) {
                wrapped.append(OPTIONS_BREAK);
            }
            wrapped.appendCodePoint(characters[i]);
        }
        return wrapped.toString();
    }

    private static double millis(double nanos) {
        return nanos / 1e6;
    }

    private static double percent(double part, double whole) {
        return whole == 0 ? 0 : 100 * part / whole;
    }
}

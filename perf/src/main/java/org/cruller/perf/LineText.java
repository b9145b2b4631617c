package org.cruller.perf;

import java.util.Formatter;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Beignet's format for line profiles. Each row has our further columns at its end. */
final class LineText {
    private static final int LEAST_TICK_DIGITS = 9;
    private static final int LEAST_VISIT_DIGITS = 4;

    private final Formatter out = new Formatter(Locale.ROOT);
    private final KernelProfile kernel;
    private final int tickDigits;
    private final int visitDigits;

    private LineText(KernelProfile kernel) {
        this.kernel = kernel;
        long mostTicks =
                kernel.lines().stream().mapToLong(this::ticksPerThread).max().orElse(0);
        long mostVisits = kernel.lines().stream()
                .mapToLong(LineProfile::threadVisits)
                .max()
                .orElse(0);
        tickDigits = Math.max(LEAST_TICK_DIGITS, Long.toString(mostTicks).length());
        visitDigits = Math.max(LEAST_VISIT_DIGITS, Long.toString(mostVisits).length());
    }

    static String format(KernelProfile kernel) {
        LineText text = new LineText(kernel);
        String options = kernel.buildOptions().isBlank() ? "" : ", built with " + kernel.buildOptions();
        text.out.format(
                "Profile of kernel %s%s\n%s",
                kernel.name(), Console.printable(options), LogText.total(kernel.threads()));
        kernel.lines().forEach(text::row);
        if (kernel.mode() >= LineSelection.WITH_SOURCE) {
            text.listing();
        }
        if (kernel.mode() >= LineSelection.WITH_LOGS) {
            text.out.format("%s", LogText.boxes(kernel.name(), kernel.logs()));
        }
        return text.out + "\n";
    }

    private void row(LineProfile line) {
        out.format(
                "Line %8d:    Timestamp:%10d  Thread Exec:%s  Time: %5.1f%%  Active: %s  Work-items: %d%s\n",
                line.line(),
                ticksPerThread(line),
                line.threadVisits() + padding(line.threadVisits(), visitDigits),
                100 * line.timeShare(),
                line.threadVisits() == 0 ? "     -" : String.format(Locale.ROOT, "%5.1f%%", 100 * line.activeShare()),
                line.workItemVisits(),
                line.isInProgram() ? "" : "  File: " + Console.printable(line.file()));
    }

    private void listing() {
        if (kernel.source() == null) {
            out.format("(the program was not made from one source, so none is listed)\n");
            return;
        }
        Map<Integer, String> margins = new HashMap<>();
        for (LineProfile line : kernel.lines()) {
            if (line.isInProgram()) {
                margins.put(line.line(), margin(ticksPerThread(line), line.threadVisits()));
            }
        }
        String blank = " ".repeat(margin(0, 0).length());
        out.format("Format: Average Timestamp  Exec number Source\n");
        List<String> source = kernel.sourceLines();
        for (int i = 0; i < source.size(); i++) {
            out.format("%s|%s\n", margins.getOrDefault(i + 1, blank), source.get(i));
        }
    }

    private String margin(long ticks, long visits) {
        return "TS:" + padding(ticks, tickDigits) + ticks + "  Num:" + padding(visits, visitDigits) + visits
                + " ----> ";
    }

    private long ticksPerThread(LineProfile line) {
        return Math.round((double) line.ticks() / Math.max(1, kernel.threads()));
    }

    private static String padding(long number, int digits) {
        return " ".repeat(digits - Long.toString(number).length());
    }
}

package org.cruller.bench;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** One section of the results: the best time of each subject in each row, and how they compare with the first's. */
final class Table {
    record Column(String name, boolean isPeer) {}

    /** As a time, this leaves a dash in its cell whatever else is recorded there. */
    static final double FAILED = Double.NaN;

    private final String title;
    private final double nanosPerUnit;
    private final List<Column> columns;
    private final Map<String, double[]> rows = new LinkedHashMap<>();

    Table(String title, double nanosPerUnit, List<Column> columns) {
        this.title = title;
        this.nanosPerUnit = nanosPerUnit;
        this.columns = columns;
    }

    void record(String row, int column, double nanos) {
        double[] times = rows.computeIfAbsent(row, _ -> new double[columns.size()]);
        times[column] = times[column] == 0 ? nanos : Math.min(times[column], nanos);
    }

    /** Empty if it has no rows. */
    String format() {
        if (rows.isEmpty()) {
            return "";
        }
        List<List<String>> cells = new ArrayList<>();
        cells.add(row(title, columns.stream().map(Column::name).toList(), "Best peer / Cruller"));
        rows.forEach((name, times) -> cells.add(row(
                name,
                Arrays.stream(times)
                        .mapToObj(nanos -> number(nanos / nanosPerUnit, ""))
                        .toList(),
                ratio(bestPeer(times) / times[0]))));
        cells.add(row(
                "Geometric mean, relative",
                IntStream.range(0, columns.size())
                        .mapToObj(column -> ratio(mean(times -> times[column])))
                        .toList(),
                ratio(mean(this::bestPeer))));
        return align(cells);
    }

    private List<String> row(String name, List<String> subjects, String comparison) {
        List<String> cells = new ArrayList<>(List.of(name));
        cells.addAll(subjects);
        if (columns.stream().anyMatch(Column::isPeer)) {
            cells.add(comparison);
        }
        return cells;
    }

    private double bestPeer(double[] times) {
        return IntStream.range(0, times.length)
                .filter(column -> columns.get(column).isPeer() && times[column] > 0)
                .mapToDouble(column -> times[column])
                .min()
                .orElse(Double.NaN);
    }

    /** Over the rows in which both this time and the first subject's are known. */
    private double mean(ToDoubleFunction<double[]> time) {
        return Math.exp(rows.values().stream()
                .mapToDouble(times -> Math.log(time.applyAsDouble(times) / times[0]))
                .filter(Double::isFinite)
                .average()
                .orElse(Double.NaN));
    }

    private static String ratio(double value) {
        return number(value, "x");
    }

    private static String number(double value, String unit) {
        return Double.isFinite(value) && value > 0 ? String.format(Locale.ROOT, "%,.2f%s", value, unit) : "-";
    }

    private static String align(List<List<String>> cells) {
        int[] widths = new int[cells.getFirst().size()];
        for (List<String> row : cells) {
            Arrays.setAll(widths, i -> Math.max(widths[i], row.get(i).length()));
        }
        StringBuilder text = new StringBuilder("\n");
        for (List<String> row : cells) {
            text.append(row.getFirst()).repeat(' ', widths[0] - row.getFirst().length());
            for (int i = 1; i < widths.length; i++) {
                text.repeat(' ', 3 + widths[i] - row.get(i).length()).append(row.get(i));
            }
            text.append('\n');
        }
        return text.toString();
    }
}

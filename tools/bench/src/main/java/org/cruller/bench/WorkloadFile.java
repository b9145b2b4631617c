package org.cruller.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Reads a {@link Workload} from the {@code //!} lines of its source. */
final class WorkloadFile {
    private static final String MARK = "//!";
    private static final int MOST_ELEMENTS = 1 << 27;
    private static final int MOST_IMAGE_SIDE = 1 << 13;

    private final List<Workload.Argument> arguments = new ArrayList<>();
    private List<Long> global = List.of();
    private List<Long> local = List.of();
    private String options = "";
    private double tolerance;

    private WorkloadFile() {}

    static Workload read(Path file) throws IOException {
        return parse(file.toString(), new String(Files.readAllBytes(file), UTF_8));
    }

    static Workload parse(String name, String text) throws IOException {
        String source = text.replace("\uFEFF", "");
        WorkloadFile read = new WorkloadFile();
        List<String> lines = source.lines().map(String::strip).toList();
        for (int i = 0; i < lines.size(); i++) {
            try {
                if (lines.get(i).startsWith(MARK)) {
                    read.add(List.of(
                            lines.get(i).substring(MARK.length()).strip().split("(?U)\\s+", -1)));
                }
            } catch (IllegalArgumentException e) {
                throw new IOException(name + ":" + (i + 1) + ": " + e.getMessage(), e);
            }
        }
        if (read.global.isEmpty()
                || read.arguments.stream()
                                .filter(Workload.Output.class::isInstance)
                                .count()
                        != 1) {
            throw new IOException(name + ": a workload needs a '//! global' line and one '//! out' line");
        }
        if (!read.local.isEmpty() && read.local.size() != read.global.size()) {
            throw new IOException(name + ": 'local' needs as many sizes as 'global'");
        }
        return new Workload(source, read.options, read.global, read.local, List.copyOf(read.arguments), read.tolerance);
    }

    private void add(List<String> words) {
        if (words.getFirst().equals("options")) {
            options = String.join(" ", words.subList(1, words.size()));
            return;
        }
        switch (words.getFirst() + "/" + (words.size() - 1)) {
            case "global/1", "global/2", "global/3" -> global = sizes(words);
            case "local/1", "local/2", "local/3" -> local = sizes(words);
            case "tolerance/1" -> tolerance = number(words.get(1));
            case "in/4" ->
                arguments.add(new Workload.Input(
                        type(words.get(1)),
                        count(words.get(2), MOST_ELEMENTS),
                        number(words.get(3)),
                        number(words.get(4))));
            case "out/2" -> arguments.add(new Workload.Output(type(words.get(1)), count(words.get(2), MOST_ELEMENTS)));
            case "value/2" -> arguments.add(new Workload.Scalar(type(words.get(1)), number(words.get(2))));
            case "image/2" ->
                arguments.add(new Workload.Picture(
                        count(words.get(1), MOST_IMAGE_SIDE), count(words.get(2), MOST_IMAGE_SIDE)));
            default ->
                throw new IllegalArgumentException("'" + String.join(" ", words) + "' is none of: global X [Y [Z]], "
                        + "local X [Y [Z]], in TYPE COUNT LOW HIGH, out TYPE COUNT, value TYPE NUMBER, "
                        + "image WIDTH HEIGHT, tolerance NUMBER, options TEXT");
        }
    }

    private static List<Long> sizes(List<String> words) {
        return words.stream()
                .skip(1)
                .map(word -> (long) count(word, Integer.MAX_VALUE))
                .toList();
    }

    private static int count(String word, int most) {
        double count = number(word);
        if (count < 1 || count > most || count != Math.rint(count)) {
            throw new IllegalArgumentException("'" + word + "' is not a whole number from 1 to " + most);
        }
        return (int) count;
    }

    private static double number(String word) {
        try {
            return Double.parseDouble(word);
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException("'" + word + "' is not a number", e);
        }
    }

    private static Element type(String word) {
        try {
            return Element.valueOf(word.toUpperCase(Locale.ROOT));
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("'" + word + "' is not byte, int, float or double", e);
        }
    }
}

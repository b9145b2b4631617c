package org.cruller.bench;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * One platform's figures for a workload or a call.
 *
 * @param nanos the median time
 * @param firstNanos a workload's build and first launch
 */
record Measurement(double nanos, double firstNanos, Digest result) {
    static Measurement parse(String line) {
        List<Double> numbers =
                Arrays.stream(line.split(" ", -1)).map(Double::valueOf).toList();
        return new Measurement(numbers.get(0), numbers.get(1), new Digest(numbers.subList(2, numbers.size())));
    }

    String toLine() {
        return Stream.concat(Stream.of(nanos, firstNanos), result.sums().stream())
                .map(String::valueOf)
                .collect(joining(" "));
    }
}

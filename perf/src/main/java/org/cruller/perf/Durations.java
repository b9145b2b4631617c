package org.cruller.perf;

import java.util.Arrays;
import java.util.List;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/**
 * Durations in nanoseconds, in bounded memory. The first {@link ContextTimes#MAX_ROUNDS} are kept one by one and the
 * rest in a histogram, so only a kernel that is launched that often pays for one. Sums cover them all exactly.
 */
final class Durations {
    private static final int SIGNIFICANT_DIGITS = 2;

    private long[] rounds = new long[4];
    private @Nullable Histogram laterRounds;
    private long count;
    private long total;
    private long min = Long.MAX_VALUE;
    private long max;

    // Welford's method: a plain sum of squares would lose a small spread around a large mean.
    private double mean;
    private double squaredDistances;

    void add(long nanos) {
        if (count < ContextTimes.MAX_ROUNDS) {
            if (count == rounds.length) {
                rounds = Arrays.copyOf(rounds, Math.min(2 * rounds.length, ContextTimes.MAX_ROUNDS));
            }
            rounds[(int) count] = nanos;
        } else {
            if (laterRounds == null) {
                laterRounds = new Histogram(SIGNIFICANT_DIGITS);
            }
            laterRounds.recordValue(nanos);
        }
        count++;
        total += nanos;
        min = Math.min(min, nanos);
        max = Math.max(max, nanos);
        double distance = nanos - mean;
        mean += distance / count;
        squaredDistances += distance * (nanos - mean);
    }

    Durations copy() {
        Durations copy = new Durations();
        copy.rounds = rounds.clone();
        copy.laterRounds = laterRounds == null ? null : laterRounds.copy();
        copy.count = count;
        copy.total = total;
        copy.min = min;
        copy.max = max;
        copy.mean = mean;
        copy.squaredDistances = squaredDistances;
        return copy;
    }

    List<Long> rounds() {
        return Arrays.stream(rounds, 0, keptRounds()).boxed().toList();
    }

    /** The statistics of several series taken as one. None is empty. */
    static Statistics summarize(List<Durations> parts) {
        Histogram histogram = new Histogram(SIGNIFICANT_DIGITS);
        long count = 0;
        long total = 0;
        long min = Long.MAX_VALUE;
        long max = 0;
        for (Durations part : parts) {
            part.addTo(histogram);
            count += part.count;
            total += part.total;
            min = Math.min(min, part.min);
            max = Math.max(max, part.max);
        }
        double squaredDistances = 0;
        for (Durations part : parts) {
            double shift = part.mean - (double) total / count;
            squaredDistances += part.squaredDistances + part.count * shift * shift;
        }
        // A bucket's edge may lie above the largest duration in it.
        return new Statistics(
                count,
                total,
                Math.sqrt(squaredDistances / count),
                min,
                Math.min(max, histogram.getValueAtPercentile(50)),
                Math.min(max, histogram.getValueAtPercentile(90)),
                Math.min(max, histogram.getValueAtPercentile(99)),
                max);
    }

    private void addTo(Histogram histogram) {
        for (int i = 0; i < keptRounds(); i++) {
            histogram.recordValue(rounds[i]);
        }
        if (laterRounds != null) {
            histogram.add(laterRounds);
        }
    }

    private int keptRounds() {
        return (int) Math.min(count, ContextTimes.MAX_ROUNDS);
    }
}

package org.cruller.perf;

/**
 * How long some launches took, in nanoseconds. Percentiles are at most 1% too high; the rest is exact.
 *
 * @param deviation the population standard deviation
 */
public record Statistics(long count, long total, double deviation, long min, long p50, long p90, long p99, long max) {
    public double mean() {
        return (double) total / count;
    }
}

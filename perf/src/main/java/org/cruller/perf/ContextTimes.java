package org.cruller.perf;

import java.util.List;

/**
 * The launches of one context.
 *
 * @param number counted from 0, in the order of the contexts' first launches
 * @param kernels by total time, the largest first
 * @param variants in the order of their first launches
 */
public record ContextTimes(int number, List<Kernel> kernels, List<Variant> variants) {
    /** How many launches of a variant are listed one by one. Its statistics cover all. */
    public static final int MAX_ROUNDS = 10_000;

    /** All the kernels of one name, however they were built. */
    public record Kernel(String name, Statistics statistics) {}

    /**
     * The kernels of one name that were built with the same options.
     *
     * @param rounds the nanoseconds of each of the first {@link #MAX_ROUNDS} launches
     */
    public record Variant(String name, String buildOptions, Statistics statistics, List<Long> rounds) {}

    /** The nanoseconds of all launches together. */
    public long total() {
        long total = 0;
        for (Kernel kernel : kernels) {
            total += kernel.statistics().total();
        }
        return total;
    }
}

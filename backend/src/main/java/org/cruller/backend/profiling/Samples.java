package org.cruller.backend.profiling;

import static org.cruller.backend.profiling.ProfilingBuffer.ACTIVE_OFFSET;
import static org.cruller.backend.profiling.ProfilingBuffer.EMPTY_SLOT_OFFSET;
import static org.cruller.backend.profiling.ProfilingBuffer.KERNEL_SLOT_OFFSET;
import static org.cruller.backend.profiling.ProfilingBuffer.OFFERED_OFFSET;
import static org.cruller.backend.profiling.ProfilingBuffer.PROBES_OFFSET;
import static org.cruller.backend.profiling.ProfilingBuffer.TICKS_OFFSET;
import static org.cruller.backend.profiling.ProfilingBuffer.VISITS_OFFSET;
import static org.cruller.backend.profiling.ProfilingBuffer.WEIGHT_OFFSET;
import static org.cruller.backend.profiling.ProfilingBuffer.slotOffset;

import java.util.Arrays;
import java.util.List;

/** The slots of a {@link ProfilingBuffer}, of one launch or summed over several, and the times that follow. */
public final class Samples {
    /** No code is free, though its time may vanish in the noise of the probes'. */
    private static final double LEAST_TICKS = 1;

    private final long[] words;

    Samples(long[] words) {
        this.words = words;
    }

    /** Both are of one kernel. */
    public Samples plus(Samples other) {
        long[] sums = new long[words.length];
        Arrays.setAll(sums, i -> words[i] + other.words[i]);
        return new Samples(sums);
    }

    public long threads() {
        return word(slotOffset(0) + VISITS_OFFSET);
    }

    public long threadVisits(Point point) {
        return word(slotOffset(point.counter()) + VISITS_OFFSET);
    }

    public long activeLanes(Point point) {
        return word(slotOffset(point.counter()) + ACTIVE_OFFSET);
    }

    /** The lanes that had a work-item during the visits, active or not. */
    public long offeredLanes(Point point) {
        return word(slotOffset(point.counter()) + OFFERED_OFFSET);
    }

    /** The time of all host threads in the kernel, without the probes'. */
    public double totalTicks() {
        return Math.max(LEAST_TICKS, netTicks(KERNEL_SLOT_OFFSET));
    }

    /**
     * Shares out {@link #totalTicks} among the points, by number. A timed piece of code cannot overlap with the next, so
     * it takes longer than it otherwise would. An innermost loop therefore gets the time that it took as a whole, and
     * its points' own times only divide that.
     */
    public double[] ticks(List<Point> points) {
        double[] alone = new double[points.size()];
        double[] withinLoop = new double[points.size()];
        double outermost = 0;
        for (Point point : points) {
            long slot = slotOffset(point.number());
            double mean = netTicks(slot) / Math.max(1, word(slot + WEIGHT_OFFSET));
            alone[point.number()] = Math.max(LEAST_TICKS, mean) * threadVisits(point);
            if (point.loop() == Point.NO_LOOP || point.spansLoop()) {
                outermost += alone[point.number()];
            } else {
                withinLoop[point.loop()] += alone[point.number()];
            }
        }
        double[] ticks = new double[points.size()];
        for (Point point : points) {
            double own = point.spansLoop() ? 0 : alone[point.number()];
            if (own > 0) {
                double fit = point.loop() == Point.NO_LOOP ? 1 : alone[point.loop()] / withinLoop[point.loop()];
                ticks[point.number()] = own * fit * totalTicks() / outermost;
            }
        }
        return ticks;
    }

    /** What a probe adds to an interval, as measured between two with nothing in between. */
    double probeTicks() {
        return (double) word(EMPTY_SLOT_OFFSET + TICKS_OFFSET) / Math.max(1, word(EMPTY_SLOT_OFFSET + PROBES_OFFSET));
    }

    private double netTicks(long slot) {
        return word(slot + TICKS_OFFSET) - probeTicks() * word(slot + PROBES_OFFSET);
    }

    private long word(long offset) {
        return words[(int) (offset / Long.BYTES)];
    }
}

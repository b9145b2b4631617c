package org.cruller.backend.profiling;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.cruller.backend.abi.Size3;

/**
 * The layout of the buffer that a profiled launch fills. It starts as zeros, and all of it is u64 words.
 *
 * <pre>
 * slots, of 8 words: the whole kernel's, an empty interval's, then each point's
 *   0  visits by threads; in the whole kernel's slot, the threads that have asked for a log
 *   1  active lanes, summed over the visits
 *   2  lanes that had a work-item, likewise
 *   3  ticks of the timed visits, each times the visits that it stands for
 *   4  the visits that they stand for
 *   5  probes whose cost is in those ticks, weighted likewise
 *   6  zero here; in a host thread's own copy, the countdown
 *   7  zero here; there, the mean gap between timed visits that earlier calls had come to
 *
 * logs, one for each of the first threads
 *   0  prolog, the raw clock        1  the clock without the probes     2  probes so far
 *   3  dispatch mask                4  lanes                            5  host processor
 *   6  first lane's global id x 3   9  last lane's x 3
 *  12  a stamp for each point, then the epilog's: probes since the prolog in the top 16 bits, ticks below
 * </pre>
 */
public record ProfilingBuffer(int bti, int points, boolean logsThreads) {
    public static final int MAX_POINTS = 1 << 20;
    public static final int MAX_LOGS = 1024;

    public static final int SLOT_BYTES = 64;
    public static final int KERNEL_SLOT_OFFSET = 0;
    public static final int EMPTY_SLOT_OFFSET = SLOT_BYTES;
    public static final int VISITS_OFFSET = 0;
    public static final int ACTIVE_OFFSET = 8;
    public static final int OFFERED_OFFSET = 16;
    public static final int TICKS_OFFSET = 24;
    public static final int WEIGHT_OFFSET = 32;
    public static final int PROBES_OFFSET = 40;
    public static final int COUNTDOWN_OFFSET = 48;
    public static final int GAP_OFFSET = 56;

    public static final int PROLOG_OFFSET = 0;
    public static final int START_TICKS_OFFSET = 8;
    public static final int START_PROBES_OFFSET = 16;
    public static final int MASK_OFFSET = 24;
    public static final int LANES_OFFSET = 32;
    public static final int PROCESSOR_OFFSET = 40;
    public static final int FIRST_ID_OFFSET = 48;
    public static final int LAST_ID_OFFSET = 72;
    public static final int STAMP_PROBES_SHIFT = 48;
    private static final int STAMPS_OFFSET = 96;
    private static final long MAX_LOG_BYTES = 64 << 20;

    public static long slotOffset(int point) {
        return (point + 2L) * SLOT_BYTES;
    }

    /** Where in a log a point's stamp lies. The point after the last is the epilog. */
    public static long stampOffset(int point) {
        return STAMPS_OFFSET + (long) point * Long.BYTES;
    }

    /** The end of the slots, and the start of the logs. */
    public long slotBytes() {
        return slotOffset(points);
    }

    public long logBytes() {
        return stampOffset(points + 1);
    }

    public int logCapacity() {
        return logsThreads ? (int) Math.min(MAX_LOGS, MAX_LOG_BYTES / logBytes()) : 0;
    }

    public long bytes() {
        return slotBytes() + logCapacity() * logBytes();
    }

    public Samples samples(MemorySegment buffer) {
        return new Samples(buffer.asSlice(0, slotBytes()).toArray(JAVA_LONG_UNALIGNED));
    }

    /** The threads' logs, in the order in which they finished. */
    public List<ThreadLog> logs(MemorySegment buffer) {
        double probeTicks = samples(buffer).probeTicks();
        long count = Math.min(logCapacity(), word(buffer, KERNEL_SLOT_OFFSET + VISITS_OFFSET));
        List<ThreadLog> logs = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            logs.add(log(buffer.asSlice(slotBytes() + i * logBytes()), probeTicks));
        }
        logs.sort(Comparator.comparingLong(ThreadLog::epilog));
        return logs;
    }

    private ThreadLog log(MemorySegment log, double probeTicks) {
        List<Long> stamps = stamps(log, probeTicks);
        long prolog = word(log, PROLOG_OFFSET);
        return new ThreadLog(
                (int) word(log, LANES_OFFSET),
                (int) word(log, PROCESSOR_OFFSET),
                word(log, MASK_OFFSET),
                prolog,
                prolog + stamps.removeLast(),
                id(log, FIRST_ID_OFFSET),
                id(log, LAST_ID_OFFSET),
                List.copyOf(stamps));
    }

    /** The probes' cost is a mean, so taking it out must not be allowed to put a later stamp before an earlier one. */
    private List<Long> stamps(MemorySegment log, double probeTicks) {
        long[] raw = log.asSlice(STAMPS_OFFSET, (points + 1L) * Long.BYTES).toArray(JAVA_LONG_UNALIGNED);
        List<Integer> reached = IntStream.rangeClosed(0, points)
                .filter(point -> raw[point] != 0)
                .boxed()
                .sorted((first, second) -> Long.compareUnsigned(raw[first], raw[second]))
                .toList();
        List<Long> stamps = new ArrayList<>(Collections.nCopies(raw.length, 0L));
        long latest = 1;
        for (int point : reached) {
            long ticks = raw[point] & ((1L << STAMP_PROBES_SHIFT) - 1);
            latest = Math.max(latest, ticks - Math.round((raw[point] >>> STAMP_PROBES_SHIFT) * probeTicks));
            stamps.set(point, latest);
        }
        return stamps;
    }

    private static Size3 id(MemorySegment log, long offset) {
        return new Size3(word(log, offset), word(log, offset + Long.BYTES), word(log, offset + 2 * Long.BYTES));
    }

    private static long word(MemorySegment memory, long offset) {
        return memory.get(JAVA_LONG_UNALIGNED, offset);
    }
}

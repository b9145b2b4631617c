package org.cruller.tests.api;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.cruller.runtime.Buffer;
import org.cruller.runtime.BuiltInKernels;
import org.cruller.runtime.CommandQueue;
import org.cruller.runtime.Event;
import org.cruller.runtime.Kernel;
import org.cruller.runtime.KernelTimestamps;
import org.cruller.runtime.NdRange;
import org.cruller.runtime.Program;
import org.cruller.runtime.TimestampQuery;
import org.cruller.runtime.TimestampQuery.Clocks;
import org.cruller.runtime.driver.Timestamps;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimestampQueryTest extends OnEmulator {
    private static final int MOST_PACKETS = 48;
    private static final int EVENT_BYTES = MOST_PACKETS * 4 * Long.BYTES;

    @Test
    void shouldReduceAnyNumberOfPacketsOfEitherSize() {
        Program program = context.createBuiltInProgram(BuiltInKernels.NAMES);
        for (int variant = 0; variant < 8; variant++) {
            assertThat(wrongCounts(program, 1 + variant % 2, (variant & 2) != 0, (variant & 4) != 0))
                    .as("variant %d", variant)
                    .isEmpty();
        }
    }

    /** Puts each faulty stride that compute-runtime once had into the shipped source. */
    @ParameterizedTest
    @CsvSource({"+=, 2", "*=, 4"})
    void shouldTellAWrongStrideFromTheRightOne(String operator, int firstWrongCount) throws IOException {
        String shipped;
        try (InputStream text = BuiltInKernels.class.getResourceAsStream("built_in_kernels.cl")) {
            shipped = new String(text.readAllBytes(), UTF_8);
        }
        String faulty = shipped.replace(
                "ulong index = FIELDS_PER_PACKET * packet + field;",
                "ulong index = packet ? 4 : 0; for (ulong i = 1; i <= packet; i++) index %s i; index += field;"
                        .formatted(operator));
        Program program = context.buildProgram(faulty, "-DWITH_" + BuiltInKernels.QUERY_TIMESTAMPS);

        assertThat(wrongCounts(program, 1, false, false)).first().isEqualTo(firstWrongCount);
    }

    @Test
    void shouldReduceThePacketsThatEventsTimesComeFrom() {
        CommandQueue profiled = context.createQueue(CommandQueue.Property.PROFILING);
        Kernel kernel = context.buildProgram("kernel void k(global int *n) { atomic_inc(n); }", "-cl-std=CL2.0")
                .createKernel("k")
                .setArguments(context.createBuffer(new int[1]));
        Event whole = profiled.enqueue(kernel, NdRange.of(8, 8, 8).withLocal(4, 4, 4));
        Event pieces = profiled.enqueue(kernel, NdRange.of(9, 9, 9).withLocal(4, 4, 4));
        Buffer placed = context.createBuffer(new long[9]);

        try (TimestampQuery query = new TimestampQuery(queue)) {
            List<KernelTimestamps> results = query.read(List.of(whole, pieces), Clocks.BOTH);
            query.enqueue(List.of(whole, pieces), Clocks.GLOBAL_ONLY, placed, 40, 7)
                    .await();

            assertThat(whole.timestampPackets()).hasSize(1);
            assertThat(pieces.timestampPackets()).hasSize(8);
            Timestamps first = pieces.timestampPackets().getFirst();
            Timestamps last = pieces.timestampPackets().getLast();
            assertThat(results.getLast())
                    .isEqualTo(new KernelTimestamps(
                            first.globalStart(), last.globalEnd(), first.contextStart(), last.contextEnd()));
            assertThat(pieces.profilingTimes().end()).isEqualTo(last.globalEnd() * 1000 / 12);
            assertThat(longs(placed))
                    .startsWith(first.globalStart(), last.globalEnd(), first.globalStart(), last.globalEnd(), 0)
                    .endsWith(
                            results.getFirst().globalStart(), results.getFirst().globalEnd());
            assertThatThrownBy(() -> query.read(List.of(profiled.enqueueMarker()), Clocks.BOTH))
                    .hasMessageContaining("MARKER event has no timestamp packets");
            assertThatThrownBy(() -> query.enqueue(List.of(whole), Clocks.BOTH, placed, 48))
                    .hasMessageContaining("do not fit");
        }
    }

    /** Runs one event for each count of packets, and gives the counts whose result is not that of plain Java. */
    private List<Integer> wrongCounts(Program program, int dwords, boolean globalOnly, boolean withOffsets) {
        Buffer memory = context.createSharedBuffer((long) MOST_PACKETS * EVENT_BYTES);
        MemorySegment packets = MemorySegment.ofArray(new long[MOST_PACKETS * EVENT_BYTES / Long.BYTES]);
        Random random = new Random(1);
        long[] events = new long[3 * MOST_PACKETS];
        long[] offsets = new long[MOST_PACKETS];
        List<long[]> expected = new ArrayList<>();
        for (int i = 0; i < MOST_PACKETS; i++) {
            long[] fields = fields(random, i + 1, dwords);
            store(packets.asSlice((long) i * EVENT_BYTES), fields, dwords);
            System.arraycopy(
                    new long[] {memory.sharedAddress() + (long) i * EVENT_BYTES, i + 1, dwords}, 0, events, 3 * i, 3);
            offsets[i] = withOffsets ? (MOST_PACKETS - 1L - i) * 40 + i % 8 : (long) i * KernelTimestamps.BYTES;
            expected.add(reduce(fields, globalOnly));
        }
        queue.write(memory, packets);
        Buffer results = context.createBuffer(new long[5 * MOST_PACKETS]);
        Buffer sources = context.createBuffer(events);
        int flag = globalOnly ? 2 : 0;
        Kernel kernel = withOffsets
                ? program.createKernel(BuiltInKernels.QUERY_TIMESTAMPS_WITH_OFFSETS)
                        .setArguments(sources, results, context.createBuffer(offsets), flag)
                : program.createKernel(BuiltInKernels.QUERY_TIMESTAMPS).setArguments(sources, results, flag);
        kernel.setReachable(List.of(memory));
        queue.enqueue(kernel, NdRange.of(MOST_PACKETS));
        long[] words = longs(results);
        return IntStream.range(0, MOST_PACKETS)
                .filter(i -> {
                    int at = (int) (offsets[i] / Long.BYTES);
                    return !Arrays.equals(expected.get(i), Arrays.copyOfRange(words, at, at + 4));
                })
                .mapToObj(i -> i + 1)
                .toList();
    }

    /** Random in every bit, but the last packet has the earliest context start. */
    private static long[] fields(Random random, int packets, int dwords) {
        long[] fields = random.longs(4L * packets)
                .map(bits -> dwords == 1 ? bits >>> Integer.SIZE : bits)
                .toArray();
        fields[4 * (packets - 1)] = 1;
        return fields;
    }

    private static void store(MemorySegment memory, long[] fields, int dwords) {
        for (int i = 0; i < fields.length; i++) {
            if (dwords == 1) {
                memory.setAtIndex(JAVA_INT, i, (int) fields[i]);
            } else {
                memory.setAtIndex(JAVA_LONG, i, fields[i]);
            }
        }
    }

    private static long[] reduce(long[] fields, boolean globalOnly) {
        long[] extremes = Arrays.copyOf(fields, 4);
        for (int i = 4; i < fields.length; i++) {
            boolean isStart = i % 4 < 2;
            if ((Long.compareUnsigned(fields[i], extremes[i % 4]) < 0) == isStart) {
                extremes[i % 4] = fields[i];
            }
        }
        return new long[] {extremes[1], extremes[3], extremes[globalOnly ? 1 : 0], extremes[globalOnly ? 3 : 2]};
    }

    private long[] longs(Buffer buffer) {
        long[] words = new long[(int) (buffer.size() / Long.BYTES)];
        queue.read(buffer, words);
        return words;
    }
}

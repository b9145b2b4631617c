package org.cruller.perf;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.mockito.Mockito.mock;

import java.util.Arrays;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.cruller.runtime.Context;
import org.cruller.runtime.driver.ExecutionTimes;
import org.junit.jupiter.api.Test;

class KernelTimerTest {
    private static final long MILLISECOND = 1_000_000;

    private final Context context = mock();
    private KernelTimer timer = new KernelTimer();

    @Test
    void shouldPrintBeignetsDetailReport() {
        ran("saxpy", "-DN=4", MILLISECOND);
        ran("saxpy", "-DN=4", 2 * MILLISECOND);
        assertThat(timer.times().detailReport()).isEqualTo("""
                [------------ CONTEXT    0 ------------]
                  ->>>> KERNELS TIME SUMMARY <<<<-
                    [Kernel Name: saxpy                          Time(ms): (100.0%)      3.00  Count: 2        Ave(ms):    1.50  Dev: 33.3%]
                    Total : 3.00

                  ->>>> KERNELS TIME DETAIL <<<<-
                    [Kernel Name :                          saxpy   Time(ms): 3.00]
                      ->Build Options : -DN=4
                      Execution Round    1 : 1.00 (ms)
                      Execution Round    2 : 2.00 (ms)
                [------------  CONTEXT ENDS------------]

                """);
    }

    @Test
    void shouldMergeByNameAndSortByTimeInAnyLocale() {
        ran("small", "", MILLISECOND);
        ran("large", "-DA", 10 * MILLISECOND);
        ran("large", "-DB", 30 * MILLISECOND);
        Locale before = Locale.getDefault();
        Locale.setDefault(Locale.GERMANY);
        try {
            assertThat(timer.times().summaryReport()).isEqualTo("""
                    [------------ CONTEXT    0 ------------]
                      ->>>> KERNELS TIME SUMMARY <<<<-
                        [Kernel Name: large                          Time(ms): (97.6%)     40.00  Count: 2        Ave(ms):   20.00  Dev: 50.0%]
                        [Kernel Name: small                          Time(ms): ( 2.4%)      1.00  Count: 1        Ave(ms):    1.00  Dev: 0.0%]
                        Total : 41.00
                    [------------  CONTEXT ENDS------------]

                    """);
        } finally {
            Locale.setDefault(before);
        }
        assertThat(onlyContext().variants())
                .map(ContextTimes.Variant::buildOptions)
                .containsExactly("", "-DA", "-DB");
    }

    @Test
    void shouldNumberContextsByFirstLaunchAndKeepReleasedOnes() {
        Context earlier = mock();
        timer.launchCompleted(earlier, "first", "", new ExecutionTimes(0, 1));
        timer.contextDestroyed(earlier);
        ran("second", "", 1);
        assertThat(timer.times().contexts())
                .map(times -> times.number() + " " + times.kernels().getFirst().name())
                .containsExactly("0 first", "1 second");
    }

    @Test
    void shouldKeepLongNamesAndOptionsWholeAndAsText() {
        String name = "k".repeat(150);
        ran(name, "%s\n\033" + "é".repeat(196), 0);
        assertThat(timer.times().detailReport())
                .contains("Name: " + name + " Time(ms): ( 0.0%)")
                .contains("Dev: 0.0%]")
                .contains(": %s  " + "é".repeat(96) + "\n" + " ".repeat(25) + "é".repeat(100) + "\n      Execution");
    }

    @Test
    void shouldCountAllRoundsAndListTheFirst() {
        IntStream.range(0, 1_000_000).parallel().forEach(_ -> ran("tick", "", 1_000_001));
        ContextTimes.Variant variant = onlyContext().variants().getFirst();
        assertThat(variant.statistics().total()).isEqualTo(1_000_001_000_000L);
        assertThat(variant.statistics().deviation()).isZero();
        assertThat(variant.rounds()).hasSize(ContextTimes.MAX_ROUNDS);
        assertThat(timer.times().detailReport())
                .contains("Round10000 : 1.00 (ms)\n      (990000 later rounds are counted, but not listed)\n");
    }

    @Property(seed = "1", tries = 30)
    void shouldAgreeWithStatisticsOfAllTheSamples(
            @ForAll long seed, @ForAll @IntRange(min = 1, max = 5 * ContextTimes.MAX_ROUNDS) int count) {
        timer = new KernelTimer();
        Random random = new Random(seed);
        long[] nanos =
                random.doubles(count).mapToLong(x -> (long) Math.pow(1e11, x)).toArray();
        for (long duration : nanos) {
            ran("k", duration < 1000 ? "-DFAST" : "", duration);
        }
        Arrays.sort(nanos);
        double mean = Arrays.stream(nanos).average().orElseThrow();
        double deviation = Math.sqrt(
                Arrays.stream(nanos).mapToDouble(x -> Math.pow(x - mean, 2)).sum() / count);

        Statistics statistics = onlyContext().kernels().getFirst().statistics();
        assertThat(statistics.total()).isEqualTo(Arrays.stream(nanos).sum());
        assertThat(statistics.deviation()).isCloseTo(deviation, within(1e-9 * mean));
        assertThat(statistics.min()).isEqualTo(nanos[0]);
        assertThat(statistics.max()).isEqualTo(nanos[count - 1]);
        assertPercentile(statistics.p50(), nanos, 50);
        assertPercentile(statistics.p90(), nanos, 90);
        assertPercentile(statistics.p99(), nanos, 99);
    }

    @Test
    void shouldWriteJsonOnOneLine() {
        ran("k", "-DS=\"a\\b\"\n", 100);
        ran("k", "-DS=\"a\\b\"\n", 200);
        String figures = "'count':2,'total_ns':300,'mean_ns':150,'deviation_ns':50,"
                + "'min_ns':100,'p50_ns':100,'p90_ns':200,'p99_ns':200,'max_ns':200";
        String expected = "{'pid':" + ProcessHandle.current().pid() + ",'contexts':[{'number':0,'total_ns':300,"
                + "'kernels':[{'name':'k'," + figures + "}],"
                + "'variants':[{'name':'k','build_options':'-DS=\\'a\\\\b\\'\\n'," + figures + "}]}]}";
        assertThat(timer.times().toJson()).isEqualTo(expected.replace('\'', '"'));
    }

    private static void assertPercentile(long reported, long[] sorted, int percent) {
        long exact = sorted[Math.ceilDiv(sorted.length * percent, 100) - 1];
        assertThat(reported).isBetween(exact, exact + exact / 100);
    }

    private void ran(String name, String options, long nanos) {
        timer.launchCompleted(context, name, options, new ExecutionTimes(500, 500 + nanos));
    }

    private ContextTimes onlyContext() {
        assertThat(timer.times().contexts()).hasSize(1);
        return timer.times().contexts().getFirst();
    }
}

package org.cruller.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Scanner;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** C programs that use many threads, or run for long. The long tests take their counts from system properties. */
class LoadTest {
    private static final int LAUNCHES = Integer.getInteger("load.launches", 1_000_000);
    private static final int BUILDS = Integer.getInteger("load.builds", 10_000);
    private static final int SOURCES = Integer.getInteger("load.sources", 1000);
    private static final int STEPS = Integer.getInteger("load.steps", 10_000);
    private static final int CACHE_BYTES = 16 << 20;

    /** The JIT compiler's own memory and threads come and go. */
    private static final int SPARE_KIB = 24 << 10;

    private static final int SPARE_THREADS = 8;
    private static final int SPARE_MAPPINGS = 64;
    private static final int SPARE_DESCRIPTORS = 8;

    /** Dropped kernels are unloaded 256 at a time, and each has up to four mappings. */
    private static final int DROPPED_MAPPINGS = 256 * 4;

    private record Usage(long done, long kib, long threads, long mappings, long descriptors) {
        static Usage parse(String line) {
            Scanner numbers = new Scanner(line).useDelimiter("\\D+");
            return new Usage(
                    numbers.nextLong(), numbers.nextLong(), numbers.nextLong(), numbers.nextLong(), numbers.nextLong());
        }
    }

    @TempDir
    Path folder;

    @Test
    void shouldMatchAModelOnSixteenThreads() {
        assertMatchesModel(1, 500);
    }

    @Tag("long")
    @ParameterizedTest
    @ValueSource(ints = {2, 3, 4, 5})
    void shouldMatchAModelForLong(int seed) {
        assertMatchesModel(seed, STEPS);
    }

    @Test
    void shouldStayFlatOverSomeLaunchesAndBuilds() throws Exception {
        assertFlat(churn("launches", 100_000), 0);
        assertFlat(churn("builds", 1000, 2, 0), 0);
    }

    @Test
    @Tag("long")
    void shouldStayFlatOverManyLaunches() throws Exception {
        assertFlat(churn("launches", LAUNCHES), 0);
    }

    @Test
    @Tag("long")
    void shouldStayFlatOverManyBuildsOfAFewSources() throws Exception {
        assertFlat(churn("builds", BUILDS, 10, 0), 0);
    }

    /** More sources than a device keeps loaded, so each build loads code anew. */
    @Test
    @Tag("long")
    void shouldStayFlatOverManyBuildsOfManySources() throws Exception {
        assertFlat(churn("builds", BUILDS, SOURCES, 0), DROPPED_MAPPINGS);

        try (Stream<Path> files = Files.walk(folder.resolve("cache"))) {
            assertThat(files.filter(Files::isRegularFile).count()).isLessThanOrEqualTo(CACHE_BYTES / 4096 + 1);
        }
    }

    private static void assertMatchesModel(int seed, int steps) {
        assertThat(Run.cruller("run", "--", CClient.build("random_threads"), seed, steps)
                        .cleanOutput())
                .isEmpty();
    }

    /** It may take longer than a {@link Run} is given. */
    private List<Usage> churn(Object... arguments) throws IOException, InterruptedException {
        Path output = folder.resolve("output");
        ProcessBuilder command = Run.command(Run.LAUNCHER, "run", "--", CClient.build("churn"));
        Stream.of(arguments).forEach(argument -> command.command().add(argument.toString()));
        command.environment().put("CRULLER_CACHE_DIR", folder.resolve("cache").toString());
        command.environment().put("CRULLER_CACHE_SIZE", Integer.toString(CACHE_BYTES));
        int status = command.redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start()
                .waitFor();
        assertThat(status).as(Files.readString(output)).isZero();
        return Files.readAllLines(output).stream().map(Usage::parse).toList();
    }

    private static void assertFlat(List<Usage> samples, int droppedMappings) {
        assertThat(samples).hasSize(10);
        assertFlat(samples, Usage::kib, SPARE_KIB);
        assertFlat(samples, Usage::threads, SPARE_THREADS);
        assertFlat(samples, Usage::mappings, SPARE_MAPPINGS + droppedMappings);
        assertFlat(samples, Usage::descriptors, SPARE_DESCRIPTORS);
    }

    private static void assertFlat(List<Usage> samples, ToLongFunction<Usage> figure, long spare) {
        long firstHalf = samples.stream().limit(5).mapToLong(figure).max().orElseThrow();
        assertThat(figure.applyAsLong(samples.getLast())).as("%s", samples).isLessThanOrEqualTo(firstHalf + spare);
    }
}

package org.cruller.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever happens to the cache on disk, each build gives the right result, which the client checks. */
@Timeout(value = 900, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class SharedCacheTest {
    private static final int PROCESSES = 8;
    private static final int SOURCES = 10;

    private final Path churn = CClient.build("churn");

    @TempDir
    Path folder;

    @Test
    void shouldServeEightProcessesWhileSomeAreKilled() throws Exception {
        runAndKill(new Random(1), 4, "48K");

        // Processes that evict at once may each miss another's entry.
        assertThat(files()).hasSizeLessThanOrEqualTo(48 / 4 + PROCESSES);
    }

    @Test
    @Tag("long")
    void shouldServeRoundAfterRoundOfThem() throws Exception {
        Random random = new Random(2);
        for (int round = 0; round < 10; round++) {
            runAndKill(random, SOURCES, round % 2 == 0 ? "48K" : "1M");
            damageEachFile(random);
        }
    }

    @Test
    void shouldRebuildWhatIsDamaged() throws IOException {
        Run.of(builds(3, 0, "1M")).cleanOutput();
        List<Path> files = files();
        damageEachFile(new Random(3));

        Run.of(builds(3, 0, "1M")).cleanOutput();

        assertThat(files()).hasSize(7).isEqualTo(files);
    }

    /** The folder for temporary files is on that disk too. */
    @ParameterizedTest
    @ValueSource(strings = {"size=4k", "size=12k", "nr_inodes=2", "noexec", "ro"})
    void shouldRunOnADiskThatIsFullOrOfNoUse(String mountOptions) {
        assumeTrue(Run.of(Run.command("sh", "-c", "unshare -Urm true")).status() == 0, "needs user namespaces");
        ProcessBuilder command = builds(2, 0, "1M");
        String script = "mount -t tmpfs -o \"$0\" none \"$CRULLER_CACHE_DIR\" && exec \"$@\"";
        command.command().addAll(0, List.of("unshare", "-Urm", "sh", "-c", script, mountOptions));
        command.environment().put("CRULLER_JAVA_OPTIONS", "-Djava.io.tmpdir=" + folder);

        assertThat(Run.of(command).cleanOutput()).contains("2 done");
    }

    /** Three of the processes die at some point after their first build. */
    private void runAndKill(Random random, int count, String cacheSize) throws Exception {
        List<Process> processes = new ArrayList<>();
        try {
            for (int i = 0; i < PROCESSES; i++) {
                processes.add(builds(count, random.nextInt(SOURCES), cacheSize)
                        .redirectErrorStream(true)
                        .start());
            }
            for (Process victim : processes.subList(0, 3)) {
                assertThat(victim.inputReader().readLine()).startsWith("1 done");
                Thread.sleep(random.nextInt(100));
                victim.destroyForcibly();
            }
            for (Process survivor : processes.subList(3, PROCESSES)) {
                try (BufferedReader output = survivor.inputReader()) {
                    assertThat(output.lines()).hasSize(count).allMatch(line -> line.contains(" done: "));
                }
                assertThat(survivor.waitFor()).isZero();
            }
        } finally {
            for (Process process : processes) {
                process.destroyForcibly().waitFor();
            }
        }
    }

    private ProcessBuilder builds(int count, int first, String cacheSize) {
        ProcessBuilder command = Run.command(Run.LAUNCHER, "run", "--", churn, "builds", count, SOURCES, first);
        command.environment().put("CRULLER_CACHE_DIR", folder.toString());
        command.environment().put("CRULLER_CACHE_SIZE", cacheSize);
        return command;
    }

    private void damageEachFile(Random random) throws IOException {
        for (Path file : files()) {
            byte[] bytes = Files.readAllBytes(file);
            if (bytes.length == 0 || random.nextBoolean()) {
                bytes = Arrays.copyOf(bytes, random.nextInt(2 * bytes.length + 1));
            } else {
                bytes[random.nextInt(bytes.length)] ^= 1;
            }
            Files.write(file, bytes);
        }
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.filter(Files::isRegularFile).sorted().toList();
        }
    }
}

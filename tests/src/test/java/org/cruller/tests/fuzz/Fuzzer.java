package org.cruller.tests.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.io.ByteArrayOutputStream;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Function;

/** Feeds a reader generated input. {@code -Dfuzz.scale=N} makes N times as many tries, and {@code -Dfuzz.seed} others. */
final class Fuzzer {
    /** Says whether it took the input. It lets through any exception that its contract does not name. */
    interface Reader<T> {
        boolean accepts(T input) throws Exception;
    }

    private static final int SCALE = Integer.getInteger("fuzz.scale", 1);
    private static final long SEED = Long.getLong("fuzz.seed", 1);
    private static final long MOST_ALLOCATED_BYTES = 256 << 20;
    private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private static final byte[] EDGES = {0, 1, 2, 4, 0x10, 0x7e, 0x7f, (byte) 0x80, (byte) 0xfe, (byte) 0xff};

    private Fuzzer() {}

    /** Some of the input must be taken, or it would not get far into the reader. */
    static <T> void run(int tries, Function<Random, T> input, Reader<T> reader) {
        Random seeds = new Random(SEED);
        int accepted = 0;
        for (int i = 0; i < tries * SCALE; i++) {
            T next = input.apply(new Random(seeds.nextLong()));
            long before = THREADS.getCurrentThreadAllocatedBytes();
            try {
                accepted += reader.accepts(next) ? 1 : 0;
            } catch (Throwable thrown) {
                throw new AssertionError("try " + i + " of seed " + SEED + " ended in " + thrown, thrown);
            }
            assertThat(THREADS.getCurrentThreadAllocatedBytes() - before)
                    .as("bytes allocated in try %d of seed %d", i, SEED)
                    .isLessThan(MOST_ALLOCATED_BYTES);
        }
        assertThat(accepted).as("inputs that were taken").isPositive();
    }

    /** A copy with a few changes. */
    static byte[] mutate(byte[] sample, Random random) {
        byte[] bytes = sample;
        do {
            bytes = bytes.length == 0 ? bytes : changeOnce(bytes, random);
        } while (random.nextInt(3) == 0);
        return bytes;
    }

    /** A few of the words in a row, now and then with a stray character or a long run of one word. */
    static String phrase(List<String> words, Random random) {
        StringBuilder text = new StringBuilder();
        for (int left = random.nextInt(7); left >= 0; left--) {
            String word = random.nextInt(20) == 0 ? Character.toString(random.nextInt(0x3000)) : pick(words, random);
            text.repeat(word, random.nextInt(100) == 0 ? 20_000 / word.length() : 1);
        }
        return text.toString();
    }

    static <T> T pick(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** An error is clean if it speaks of the input, and not of Java. */
    static boolean refusedWith(String message) {
        assertThat(message).isNotBlank().doesNotContain("java.", "Exception", "For input string", ": null");
        return false;
    }

    private static byte[] changeOnce(byte[] sample, Random random) {
        byte[] bytes = sample.clone();
        int at = random.nextInt(bytes.length);
        int end = Math.min(bytes.length, at + (1 << random.nextInt(4)));
        byte edge = EDGES[random.nextInt(EDGES.length)];
        switch (random.nextInt(16)) {
            case 0 -> bytes = Arrays.copyOf(bytes, at);
            case 1 -> bytes = splice(bytes, at, end);
            case 2 -> bytes = splice(bytes, end, at);
            case 3, 4 -> Arrays.fill(bytes, at, end, edge);
            case 5, 6 -> System.arraycopy(sample, random.nextInt(bytes.length - (end - at) + 1), bytes, at, end - at);
            case 7, 8 -> bytes[at] = edge;
            case 9, 10 -> bytes[at] = (byte) random.nextInt();
            case 11, 12 -> bytes[at] ^= (byte) (1 << random.nextInt(8));
            default -> bytes[at] += (byte) random.nextInt(-4, 5);
        }
        return bytes;
    }

    /** The bytes up to one place, and then those from another. */
    private static byte[] splice(byte[] bytes, int upTo, int from) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(bytes, 0, upTo);
        out.write(bytes, from, bytes.length - from);
        return out.toByteArray();
    }
}

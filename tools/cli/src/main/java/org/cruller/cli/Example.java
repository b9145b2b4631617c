package org.cruller.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Locale;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import org.cruller.runtime.Buffer;
import org.cruller.runtime.CommandQueue;
import org.cruller.runtime.Kernel;
import org.cruller.runtime.NdRange;

/** The kernels of the examples folder, each with its input and the same computation in plain Java. */
enum Example {
    MATRIX_MULTIPLY {
        @Override
        boolean runAndCheck(CommandQueue queue, Kernel kernel) {
            int side = 512;
            // Small whole numbers, so that the sums are exact in any order.
            float[] a = new float[side * side];
            float[] b = new float[side * side];
            Random random = new Random(SEED);
            for (int i = 0; i < a.length; i++) {
                a[i] = random.nextInt(-8, 8);
                b[i] = random.nextInt(-8, 8);
            }
            float[] product = new float[a.length];
            try (Buffer left = queue.context().createBuffer(a);
                    Buffer right = queue.context().createBuffer(b);
                    Buffer out = queue.context().createBuffer(product)) {
                launch(queue, kernel.setArguments(left, right, out, side), NdRange.of(side, side));
                queue.read(out, product);
            }
            float[] expected = new float[a.length];
            for (int row = 0; row < side; row++) {
                for (int k = 0; k < side; k++) {
                    for (int column = 0; column < side; column++) {
                        expected[row * side + column] += a[row * side + k] * b[k * side + column];
                    }
                }
            }
            return Arrays.equals(expected, product);
        }
    },

    COLLATZ {
        @Override
        boolean runAndCheck(CommandQueue queue, Kernel kernel) {
            int[] steps = new int[1 << 18];
            try (Buffer out = queue.context().createBuffer(steps)) {
                launch(queue, kernel.setArguments(out), NdRange.of(steps.length));
                queue.read(out, steps);
            }
            return IntStream.range(0, steps.length).allMatch(i -> steps[i] == stepsToOne(i + 1L));
        }

        private static int stepsToOne(long start) {
            int count = 0;
            for (long n = start; n != 1; n = n % 2 == 0 ? n / 2 : 3 * n + 1) {
                count++;
            }
            return count;
        }
    },

    COUNT_BYTES {
        @Override
        boolean runAndCheck(CommandQueue queue, Kernel kernel) {
            byte[] bytes = new byte[4_000_000];
            new Random(SEED).nextBytes(bytes);
            int[] totals = new int[256];
            try (Buffer in = queue.context().createBuffer(bytes);
                    Buffer out = queue.context().createBuffer(totals)) {
                launch(queue, kernel.setArguments(in, bytes.length, out), NdRange.of(4096));
                queue.read(out, totals);
            }
            int[] expected = new int[totals.length];
            for (byte value : bytes) {
                expected[Byte.toUnsignedInt(value)] += LAUNCHES;
            }
            return Arrays.equals(expected, totals);
        }
    },

    DAMPED_WAVE {
        @Override
        boolean runAndCheck(CommandQueue queue, Kernel kernel) {
            float[] heights = new float[1 << 20];
            float step = 0x1p-15f;
            try (Buffer out = queue.context().createBuffer(heights)) {
                launch(queue, kernel.setArguments(out, step), NdRange.of(heights.length));
                queue.read(out, heights);
            }
            return IntStream.range(0, heights.length)
                    .allMatch(i -> Math.abs(heights[i] - Math.exp(-0.125 * i * step) * Math.sin(i * step)) < 1e-6);
        }
    };

    private static final int SEED = 1;
    private static final int LAUNCHES = 10;

    /** Says whether the kernel's result is right. */
    abstract boolean runAndCheck(CommandQueue queue, Kernel kernel);

    String kernelName() {
        return name().toLowerCase(Locale.ROOT);
    }

    String source() throws IOException {
        try (InputStream file = Example.class.getResourceAsStream("examples/" + kernelName() + ".cl")) {
            return new String(Objects.requireNonNull(file).readAllBytes(), UTF_8);
        }
    }

    private static void launch(CommandQueue queue, Kernel kernel, NdRange range) {
        for (int i = 0; i < LAUNCHES; i++) {
            queue.enqueue(kernel, range);
        }
    }
}

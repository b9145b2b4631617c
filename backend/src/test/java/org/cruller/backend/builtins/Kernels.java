package org.cruller.backend.builtins;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.cruller.backend.abi.Size3;
import org.cruller.backend.testing.KernelRunner;

/** Runs the kernel named {@code test}. Arrays and pictures among its arguments hold its results afterwards. */
final class Kernels {
    private static final String PRELUDE = "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n";

    /** @param settings environment variables for the code generator */
    record Build(String options, Map<String, String> settings) {
        static final Build USUAL = new Build("", Map.of());
        static final Build WITHOUT_FMA = new Build("", Map.of("CRULLER_TARGET", "sse4"));
    }

    private Kernels() {}

    /**
     * Computes each expression in each of {@code count} work-items. The declarations may use the input {@code in} and
     * the work-item's number {@code i}.
     *
     * @return {@code out}, with all results of the first expression, then those of the second, and so on
     */
    static <T> T evaluate(String type, String declarations, List<String> expressions, int count, T in, T out) {
        return evaluate(Build.USUAL, type, declarations, expressions, count, in, out);
    }

    static <T> T evaluate(
            Build build, String type, String declarations, List<String> expressions, int count, T in, T out) {
        StringBuilder body = new StringBuilder();
        for (int k = 0; k < expressions.size(); k++) {
            body.append("out[%d + i] = %s;%n".formatted(k * count, expressions.get(k)));
        }
        int groupSize = 64;
        run(
                build,
                """
                kernel void test(global const %1$s *in, global %1$s *out) {
                  size_t i = get_global_id(0);
                  if (i >= %2$d) return;
                  %3$s
                  %4$s
                }
                """.formatted(type, count, declarations, body),
                new Size3(Math.ceilDiv(count, (long) groupSize) * groupSize, 1, 1),
                new Size3(groupSize, 1, 1),
                in,
                out);
        return out;
    }

    /** Gives what the kernel printed. */
    static String run(String source, int global, int local, Object... arguments) {
        return run(source, new Size3(global, 1, 1), new Size3(local, 1, 1), arguments);
    }

    static String run(String source, Size3 global, Size3 local, Object... arguments) {
        return run(Build.USUAL, source, global, local, arguments);
    }

    private static String run(Build build, String source, Size3 global, Size3 local, Object... arguments) {
        KernelRunner runner = new KernelRunner(
                KernelRunner.build(PRELUDE + source, "-cl-std=CL3.0 " + build.options()), build.settings());
        runner.run(
                "test",
                global,
                local,
                Stream.of(arguments)
                        .map(argument -> argument instanceof Picture picture
                                ? new KernelRunner.Image(picture.bytes, picture.fields())
                                : argument)
                        .toArray());
        assertThat(runner.faults()).isEmpty();
        return runner.printed();
    }
}

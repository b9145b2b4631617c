package org.cruller.backend.codegen;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.cruller.backend.CompiledProgram;
import org.cruller.backend.testing.KernelRunner;

/** Accesses that are joined, packed, transposed or read ahead give what one lane gives, in and out of bounds. */
class AccessPropertyTest {
    @Property(tries = 40, seed = "2027", shrinking = ShrinkingMode.OFF, edgeCases = EdgeCasesMode.NONE)
    void shouldMoveTheSameBytesInEveryWay(@ForAll long seed) {
        check(seed);
    }

    static void check(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        RowKernel kernel = new RowKernel(random);
        String source = kernel.source();
        CompiledProgram program = KernelRunner.build(source, "");
        int items = 8 * random.nextInt(1, 26);
        int whole = items * kernel.width * kernel.elementBytes();
        byte[] input = new byte[random.nextBoolean() ? whole : random.nextInt(1, 2 * whole)];
        random.nextBytes(input);
        int outputLength = random.nextInt(3) == 0 ? random.nextInt(1, whole) : whole;
        boolean aliased = random.nextBoolean();
        Outcome expected = null;
        for (Map<String, String> way : KernelRunner.everyWay()) {
            byte[] output = Arrays.copyOf(input, outputLength);
            long[] sums = new long[items];
            KernelRunner runner = new KernelRunner(program, way);
            runner.run("run", items, input, output, aliased ? new KernelRunner.Same(1) : input, sums, kernel.width);
            Outcome outcome = new Outcome(
                    Arrays.hashCode(output),
                    Arrays.stream(sums).boxed().toList(),
                    runner.faults().stream()
                            .map(fault -> fault.source() + " " + fault.isWrite())
                            .collect(Collectors.toSet()));
            expected = expected == null ? outcome : expected;
            assertThat(outcome)
                    .as("seed %d, %s, %d items%n%s", seed, way, items, source)
                    .isEqualTo(expected);
        }
    }

    private record Outcome(int outputHash, List<Long> sums, Set<String> faults) {}
}

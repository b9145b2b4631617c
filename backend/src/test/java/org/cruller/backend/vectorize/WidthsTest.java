package org.cruller.backend.vectorize;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Set;
import org.cruller.backend.CompiledProgram;
import org.cruller.backend.binary.KernelImage;
import org.cruller.backend.codegen.Target;
import org.cruller.backend.testing.KernelRunner;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WidthsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            AVX2   | 32 | out[id] = in[id] + 1;
            AVX512 | 32 | out[id] = in[id] + 1;
            AVX512 | 64 | for (int i = 0; i < n; i++) s = s * 3 + in[i * 1024 + id]; out[id] = s;
            AVX2   | 1  | for (int i = id; in[i]; i = in[i]) out[i] = id, out[in[i + 1]] = 1;
            AVX512 | 1  | for (int i = id; in[i]; i = in[i]) out[i] = id, out[in[i + 1]] = 1;
            AVX2   | 32 | for (s = id; s & 7; s = in[s] * 3 + (s >> 2)) {} out[id] = s;
            AVX2   | 8  | for (int i = 0; i < n; i++) s += vload4(get_global_id(0) * n + i, in).y * vload4(get_global_id(0) * n + i, in).w; out[id] = s;
            AVX2   | 16 | if (in[id]) out[in[id]] = 1;
            """)
    void shouldChoose(Target target, int lanes, String body) {
        CompiledProgram program = KernelRunner.build(
                "kernel void test(global const int *in, global int *out, int n) { int id = get_global_id(0), s = 0; "
                        + body + " }",
                "");
        Specialisation facts = new Specialisation(
                Mapping.SPAN,
                null,
                Specialisation.MAX_LANES,
                Set.of(Specialisation.Fact.SMALL_RANGE, Specialisation.Fact.PLAIN_POINTERS),
                List.of());

        VectorKernel kernel = Vectorizer.run(
                KernelImage.read(MemorySegment.ofArray(program.kernelImage("test"))), facts, target.registers());

        assertThat(kernel.lanes()).isEqualTo(lanes);
    }
}

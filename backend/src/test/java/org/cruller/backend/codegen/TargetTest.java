package org.cruller.backend.codegen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.cruller.backend.CompiledProgram;
import org.cruller.backend.binary.KernelImage;
import org.cruller.backend.ir.Function;
import org.cruller.backend.testing.KernelRunner;
import org.cruller.backend.toolchain.Toolchain;
import org.cruller.backend.vectorize.Mapping;
import org.cruller.backend.vectorize.Specialisation;
import org.cruller.backend.vectorize.Vectorizer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TargetTest {
    private static final Set<String> HASWELL = Set.of("sse4_2", "popcnt", "avx2", "fma", "f16c", "bmi1", "bmi2", "abm");

    @Test
    void shouldChooseByFeatureBits() {
        Set<String> flags = new HashSet<>(HASWELL);
        flags.addAll(List.of("avx512f", "avx512cd"));
        assertThat(Target.choose(flags, "")).isEqualTo(Target.AVX2);
        flags.addAll(List.of("avx512bw", "avx512dq", "avx512vl"));
        assertThat(Target.choose(flags, "")).isEqualTo(Target.AVX512);
        assertThat(Target.choose(flags, "sse4")).isEqualTo(Target.SSE4);
        assertThat(Target.choose(Set.of("sse4_2", "popcnt", "avx2"), "")).isEqualTo(Target.SSE4);
    }

    @Test
    void shouldRefuseATargetThatCannotRun() {
        assertThatThrownBy(() -> Target.choose(HASWELL, "avx512"))
                .hasMessage("CRULLER_TARGET is avx512, which this processor cannot run");
        assertThatThrownBy(() -> Target.choose(HASWELL, "neon"))
                .hasMessage("CRULLER_TARGET is 'neon', and must be avx512, avx2 or sse4");
    }

    /** Runs on any host, since the code is only read. */
    @ParameterizedTest
    @CsvSource({"AVX512, zmm, gather", "AVX2, ymm, zmm", "SSE4, xmm, ymm"})
    void shouldUseWholeRegistersForNeighbours(Target target, String wanted, String unwanted) throws IOException {
        CompiledProgram program = KernelRunner.build(
                "kernel void twice(global float *a, int n) { a[n + (int) get_global_id(0)] *= 2; }", "");
        Function kernel = KernelImage.read(MemorySegment.ofArray(program.kernelImage("twice")));
        Specialisation facts = new Specialisation(
                Mapping.SPAN,
                null,
                64,
                Set.of(Specialisation.Fact.SMALL_RANGE, Specialisation.Fact.PLAIN_POINTERS),
                List.of());
        String assembly = NativeCompiler.assembly(
                Toolchain.locate(), KernelWriter.write(Vectorizer.run(kernel, facts, target.registers()), target));
        assertThat(assembly).containsPattern("addps.*" + wanted).doesNotContain(unwanted);
    }
}

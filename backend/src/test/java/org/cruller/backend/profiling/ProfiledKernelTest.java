package org.cruller.backend.profiling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.cruller.backend.BuildException;
import org.cruller.backend.CompiledProgram;
import org.cruller.backend.binary.KernelImage;
import org.cruller.backend.frontend.ClangCompiler;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.ProfilingInfo;
import org.cruller.backend.ir.Unit;
import org.cruller.backend.passes.Simplify;
import org.junit.jupiter.api.Test;

class ProfiledKernelTest {
    private static final ProfilingInfo LINE_4 = new ProfilingInfo(Set.of(4), false);

    private final CompiledProgram program;

    ProfiledKernelTest() throws BuildException {
        program = ClangCompiler.fromEnvironment(System.getenv()).build("""
                kernel void watched(global volatile int *a, int n) {
                  if (n < 0) { printf("negative"); return; }
                  for (int i = 0; i < n; i++)
                    a[i] += n;
                }
                kernel void other(global int *a) { a[0]++; }
                """, "");
    }

    @Test
    void shouldLeaveTheUnitsOtherKernelsByteForByte() {
        Unit unit = new Unit(Map.of("watched", LINE_4));
        for (String name : List.of("watched", "other")) {
            unit.add(read(program.kernelImage(name)));
        }

        unit.kernels().forEach(ProfiledKernel::instrument);

        assertThat(KernelImage.write(unit.function("other"))).isEqualTo(program.kernelImage("other"));
        assertThat(KernelImage.write(unit.function("watched"))).isNotEqualTo(program.kernelImage("watched"));
    }

    @Test
    void shouldStoreToASurfaceOfItsOwnBeforeTheOnlyReturn() {
        ProfiledKernel profiled = ProfiledKernel.of(program.kernelImage("watched"), LINE_4);
        Function kernel = read(profiled.image());
        Simplify.run(kernel);

        List<Instruction> all = kernel.instructions();
        List<Op> ops = all.stream().map(Instruction::op).toList();
        assertThat(ops).containsOnlyOnce(Op.RETURN).containsSequence(Op.STORE_PROFILING, Op.RETURN);
        assertThat(kernel.kernel().printfBti()).isEqualTo(1);
        assertThat(all.get(ops.indexOf(Op.STORE_PROFILING)).operand(0)).isEqualTo(Constant.i32(2));
        assertThat(kernel.kernel().surfaceCount()).isEqualTo(3);
        assertThat(profiled.points())
                .filteredOn(Point::isWatched)
                .isNotEmpty()
                .allMatch(point -> point.source().line() == 4
                        && profiled.points().get(point.loop()).spansLoop());
    }

    @Test
    void shouldRefuseAnImageWithAPointOutsideItsBuffer() {
        Function kernel =
                read(ProfiledKernel.of(program.kernelImage("watched"), LINE_4).image());
        kernel.setKernel(kernel.kernel().withProfiling(new ProfilingBuffer(2, 1, false)));

        assertThatThrownBy(() -> read(KernelImage.write(kernel))).hasMessageContaining("may not hold");
    }

    private static Function read(byte[] image) {
        return KernelImage.read(MemorySegment.ofArray(image));
    }
}

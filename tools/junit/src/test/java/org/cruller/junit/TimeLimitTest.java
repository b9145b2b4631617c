package org.cruller.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.cruller.runtime.NdRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@CrullerTest(environment = "CRULLER_TIMEOUT=0.05")
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class TimeLimitTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "for (;;) {}",
                "for (;;) { p[get_global_id(0)]++; barrier(CLK_LOCAL_MEM_FENCE); }",
                "uint x = get_global_id(0); while (x * x != 2) x += p[x & 63]; p[0] = x;",
                "while (atomic_add(p, 0) == 0) {}",
                "while (atomic_add(p, 0) == 0) { while (p[1] != 1) p[2]++; }",
            })
    void shouldStopAndNameAnEndlessKernel(String body, TestDevice gpu) {
        assertStopped(gpu, body, NdRange.of(256).withLocal(128));
    }

    @Test
    void shouldStopARangeThatIsAllButEndless(TestDevice gpu) {
        assertStopped(
                gpu,
                "*(volatile global int *) p = 1;",
                NdRange.of(1L << 30, 1L << 24).withLocal(64, 1));
    }

    @Test
    @CrullerTest(environment = "CRULLER_TIMEOUT=1")
    void shouldRunLaterKernelsInFull(TestDevice gpu) {
        assertStopped(gpu, "for (;;) {}", NdRange.of(256).withLocal(128));

        assertThat(Kernels.run(gpu.queue(), Kernels.INCREMENT, NdRange.of(256), 256))
                .containsOnly(1);
    }

    private static void assertStopped(TestDevice gpu, String body, NdRange range) {
        assertThatThrownBy(() -> Kernels.run(gpu.queue(), "kernel void run(global int *p) {" + body + "}", range, 256))
                .hasMessageContaining("could not finish kernel run");
        assertThat(gpu.resets()).singleElement().asString().startsWith("in kernel run, the time limit of");
    }
}

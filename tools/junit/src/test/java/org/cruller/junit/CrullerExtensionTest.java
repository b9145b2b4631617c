package org.cruller.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.cruller.runtime.CommandQueue;
import org.cruller.runtime.Context;
import org.cruller.runtime.Device;
import org.cruller.runtime.NdRange;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.Test;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.testkit.engine.EngineTestKit;
import org.junit.platform.testkit.engine.Events;

class CrullerExtensionTest {
    /** Surefire does not run nested classes by themselves. */
    @CrullerTest
    static class Faulty {
        @Test
        void leaks(Context context) {
            context.createBuffer(64);
        }

        @Test
        void overruns(CommandQueue queue) {
            Kernels.run(queue, Kernels.INCREMENT, NdRange.of(2), 1);
        }

        @Test
        @CrullerTest(environment = "CRULLER_CHECK=1")
        void races(CommandQueue queue) {
            Kernels.run(queue, "kernel void run(global int *p) { *p = get_global_id(0); }", NdRange.of(2), 1);
        }

        @Test
        @CrullerTest(environment = "CRULLER_CHECK=1")
        void staysInside(CommandQueue queue) {
            Kernels.run(queue, Kernels.INCREMENT, NdRange.of(2), 2);
        }
    }

    @CrullerTest
    static class Parallel {
        static final CyclicBarrier ALL_RUNNING = new CyclicBarrier(3);
        static final Set<Device> DEVICES = ConcurrentHashMap.newKeySet();

        @RepeatedTest(3)
        void keepsItsFaultsToItself(TestDevice gpu, CommandQueue queue, RepetitionInfo repetition) throws Exception {
            boolean isLost = repetition.getCurrentRepetition() == 1;
            gpu.faults().add(isLost ? "lost" : "");
            assertThat(DEVICES.add(gpu.device())).isTrue();
            ALL_RUNNING.await(1, TimeUnit.MINUTES);

            if (isLost) {
                assertThatThrownBy(() -> Kernels.increment(queue)).hasMessageContaining("ENODEV");
            } else {
                assertThat(Kernels.increment(queue)).isOne();
            }
            gpu.ioctls().assertCount("GEM_EXECBUFFER2", 1);
        }
    }

    @Test
    void shouldFailATestOnALeakOrAFinding() {
        Map<String, String> failures = run(Faulty.class).failed().stream()
                .collect(Collectors.toMap(
                        event -> event.getTestDescriptor().getDisplayName(),
                        event -> event.getRequiredPayload(TestExecutionResult.class)
                                .getThrowable()
                                .orElseThrow()
                                .getMessage()));

        assertThat(failures).containsOnlyKeys("leaks(Context)", "overruns(CommandQueue)", "races(CommandQueue)");
        assertThat(failures.get("races(CommandQueue)")).containsOnlyOnce("race");
        assertThat(failures.get("leaks(Context)")).contains("never closed: driver.alloc(name=\"buffer\", size=64)");
        assertThat(failures.get("overruns(CommandQueue)")).contains("out-of-bounds write of 4 bytes at offset 4");
    }

    @Test
    void shouldGiveParallelTestsADeviceEach() {
        run(Parallel.class).assertStatistics(tests -> tests.succeeded(3));
    }

    @Test
    @CrullerTest
    void shouldShowWhatHappenedWhenAnAssertionFails(TestDevice gpu) {
        Kernels.increment(gpu.queue());

        assertThatThrownBy(() -> gpu.callbacks().assertInOrder("sync", "flush"))
                .hasMessageContainingAll("no flush after [sync]", "gpgpu#1.flush()");
        assertThatThrownBy(() -> gpu.ioctls().assertCount("GEM_WAIT", 9)).hasMessageContaining("GEM_WAIT(bo_handle=");
        assertThatThrownBy(() -> gpu.batches().getFirst().assertField("GPGPU_WALKER", "end_x", 9))
                .hasMessageContaining("end_x = 1");
    }

    private static Events run(Class<?> tests) {
        String parallel = "junit.jupiter.execution.parallel.";
        return EngineTestKit.engine("junit-jupiter")
                .configurationParameters(Map.of(
                        parallel + "enabled", "true",
                        parallel + "mode.default", "concurrent",
                        parallel + "config.strategy", "fixed",
                        parallel + "config.fixed.parallelism", "4"))
                .selectors(selectClass(tests))
                .execute()
                .testEvents();
    }
}

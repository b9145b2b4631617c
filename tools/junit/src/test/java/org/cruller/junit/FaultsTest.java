package org.cruller.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.cruller.junit.Kernels.INCREMENT;
import static org.cruller.junit.Kernels.increment;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.cruller.emulator.fault.Fault;
import org.cruller.emulator.fault.Faults;
import org.cruller.emulator.fault.When;
import org.cruller.intel.drm.Errno;
import org.cruller.intel.gen9.Registers;
import org.cruller.runtime.Buffer;
import org.cruller.runtime.CommandQueue;
import org.cruller.runtime.Context;
import org.cruller.runtime.Event;
import org.cruller.runtime.Kernel;
import org.cruller.runtime.NdRange;
import org.cruller.runtime.ProfilingTimes;
import org.cruller.runtime.Program;
import org.cruller.runtime.UserEvent;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@CrullerTest
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class FaultsTest {
    @Test
    void shouldFailTheNthCallbackWithItsErrno(Context context, Faults faults) {
        faults.add(new Fault.Fail("alloc", Errno.ENOMEM, new When.Nth(2)));

        context.createBuffer(4).close();
        assertThatThrownBy(() -> context.createBuffer(4))
                .hasMessageContaining("Driver.alloc failed with ENOMEM (CL_MEM_OBJECT_ALLOCATION_FAILURE)");
        context.createBuffer(4).close();
    }

    @Test
    @CrullerTest(faults = "memory=4M")
    void shouldHoldMemoryToTheLimitAndGiveItBack(Context context) {
        assertThat(context.device().info().memoryBytes()).isEqualTo(4 << 20);
        try (Buffer _ = context.createBuffer(2 << 20);
                Buffer _ = context.createBuffer(1 << 20)) {
            assertThatThrownBy(() -> context.createBuffer(2 << 20)).hasMessageContaining("ALLOCATION_FAILURE");
        }
        try (Buffer _ = context.createBuffer(2 << 20)) {
            context.createBuffer(2 << 20).close();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"eintr", "eagain"})
    void shouldRideOutAStorm(String errno, TestDevice gpu) {
        gpu.faults().add(errno + "=7");

        assertThat(increment(gpu.queue())).isOne();

        assertThat(gpu.ioctls().named("GEM_EXECBUFFER2").failed().all())
                .hasSize(7)
                .allMatch(call -> call.result().equalsIgnoreCase("-" + errno));
        gpu.callbacks().assertNoneFailed();
    }

    @Test
    @CrullerTest(faults = "hang=1ms@2")
    void shouldResetAfterAHangAndGoOn(TestDevice gpu, CommandQueue queue) {
        assertThat(increment(queue)).isOne();
        assertThatThrownBy(() -> increment(queue)).hasMessageContaining("could not finish kernel run, and was reset");
        assertThat(increment(queue)).isOne();
        assertThat(gpu.resets()).singleElement().asString().contains("hung for 0.001 s");
    }

    @Test
    @CrullerTest(faults = "lost")
    void shouldStayLost(CommandQueue queue) {
        assertThatThrownBy(() -> increment(queue)).hasMessageContaining("ENODEV");
        assertThatThrownBy(() -> increment(queue)).hasMessageContaining("ENODEV");
    }

    @Test
    void shouldEndABatchBeforeItReportsAFailedWait(TestDevice gpu, CommandQueue queue) {
        gpu.faults().add("GEM_WAIT=EIO,delay=20ms");
        try (Buffer buffer = gpu.context().createBuffer(new int[1])) {
            assertThat(Kernels.enqueue(queue, INCREMENT, NdRange.of(1), buffer).awaitStatus())
                    .isNegative();

            int[] value = new int[1];
            queue.read(buffer, value);
            assertThat(value).containsExactly(1);
        }
    }

    @Test
    void shouldDelayABatch(Context context, Faults faults) {
        faults.add(new Fault.Delay(Duration.ofMillis(30), When.always()));

        ProfilingTimes times = profile(context);

        assertThat(times.start() - times.submitted()).isGreaterThan(29_000_000);
    }

    @Test
    @CrullerTest(faults = "wrap")
    void shouldTimeALaunchAcrossAWrap(TestDevice gpu) {
        ProfilingTimes times = profile(gpu.context());
        gpu.clearHistory();
        long now = gpu.device().timestamp();

        long wrapNanos = Registers.TIMESTAMP_MASK * 1000 / 12;
        assertThat(times.queued()).isEqualTo(wrapNanos);
        assertThat(times.end()).isGreaterThan(wrapNanos).isLessThanOrEqualTo(now);
        assertThat(gpu.ioctls().named("REG_READ").toString()).containsPattern("\\{val=\\d{1,10}}");
    }

    @Test
    void shouldShuffleWorkGroupsBySeed() {
        int[] order = groupOrder("shuffle,seed=1");

        assertThat(order).containsExactlyInAnyOrder(IntStream.range(0, 50).toArray());
        assertThat(order).isEqualTo(groupOrder("shuffle,seed=1")).isNotEqualTo(groupOrder("shuffle,seed=2"));
    }

    @Test
    void shouldShuffleCommandsBySeedAndKeepBarriers() {
        List<Integer> order = commandOrder("shuffle,seed=1");

        assertThat(order.subList(0, 8)).containsExactlyInAnyOrder(0, 1, 2, 3, 4, 5, 6, 7);
        assertThat(order).isEqualTo(commandOrder("shuffle,seed=1")).isNotEqualTo(commandOrder("shuffle,seed=2"));
        assertThat(commandOrder("")).isSorted().isNotEqualTo(order);
    }

    private static ProfilingTimes profile(Context context) {
        try (CommandQueue queue = context.createQueue(CommandQueue.Property.PROFILING);
                Buffer buffer = context.createBuffer(4)) {
            Event launch = Kernels.enqueue(queue, INCREMENT, NdRange.of(1), buffer);
            launch.await();
            return launch.profilingTimes();
        }
    }

    private static int[] groupOrder(String faults) {
        String source = "kernel void run(global int *p) { p[get_global_id(0)] = atomic_inc(p + 50); }";
        try (TestDevice gpu = new TestDevice(Map.of("CRULLER_FAULT", faults, "CRULLER_THREADS", "1"))) {
            return Arrays.copyOf(Kernels.run(gpu.queue(), source, NdRange.of(50).withLocal(1), 51), 50);
        }
    }

    private static List<Integer> commandOrder(String faults) {
        try (TestDevice gpu = new TestDevice(Map.of("CRULLER_FAULT", faults));
                CommandQueue queue = gpu.context().createQueue(CommandQueue.Property.OUT_OF_ORDER);
                Buffer log = gpu.context().createBuffer(new int[17]);
                Program program =
                        gpu.context().buildProgram("kernel void run(global int *p, int n) { p[p[16]++] = n; }");
                Kernel kernel = program.createKernel("run")) {
            // The gate makes the commands gather however slowly they come.
            UserEvent gate = gpu.context().createUserEvent();
            for (int n = 0; n < 16; n++) {
                queue.enqueue(kernel.setArguments(log, n), NdRange.of(1), gate);
                if (n == 7) {
                    queue.enqueueBarrier();
                }
            }
            gate.complete();
            queue.finish();
            int[] order = new int[16];
            queue.read(log, order);
            return new ArrayList<>(Arrays.stream(order).boxed().toList());
        }
    }
}

package org.cruller.runtime;

import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.CompletableFuture;
import org.cruller.backend.abi.Payload;
import org.cruller.backend.abi.Size3;
import org.cruller.backend.ir.WorkItem.Query;
import org.junit.jupiter.api.Test;

class LaunchTest extends OnFakeDevice {
    @Test
    void shouldCallTheDriverInOrderAndNoMoreThanNeeded() {
        driver.takeCalls();
        append(queue, 1);
        assertThat(driver.takeCalls())
                .containsExactly("newGpgpu", "setKernel", "bindBuffer", "setUpState", "walker", "getKernel", "flush");
        queue.finish();
        assertThat(driver.takeCalls()).containsExactly("sync", "closeGpgpu");
        assertThat(driver.lastLaunch().timed).isFalse();
    }

    @Test
    void shouldFreezeArgumentsAtEnqueue() {
        Buffer other = context.createBuffer(new int[1]);
        UserEvent gate = context.createUserEvent();
        append(queue, 1, gate);
        append(queue, 2);
        queue.enqueue(step.setArguments(other, 3), ONE);
        step.setArguments(null, 9);
        gate.complete();
        assertThat(firstInt(digits)).isEqualTo(12);
        assertThat(firstInt(other)).isEqualTo(3);
    }

    @Test
    void shouldDescribeEachRangeToTheKernel() {
        append(queue, 1);
        queue.enqueue(step, NdRange.of(12, 10).withLocal(4, 5).withOffset(7, 9));
        FakeDriver.Launch launch = driver.lastLaunch();
        assertThat(launch.localSize).isEqualTo(new Size3(4, 5, 1));
        assertThat(launch.groupCount).isEqualTo(new Size3(3, 2, 1));
        assertThat(Payload.get(launch.payload, Query.DIMENSIONS, 0)).isEqualTo(2);
        assertThat(Payload.get(launch.payload, Query.GLOBAL_SIZE, 1)).isEqualTo(10);
        assertThat(Payload.get(launch.payload, Query.GLOBAL_OFFSET, 1)).isEqualTo(9);

        queue.enqueue(step, NdRange.of(12, 10).withLocal(4, 5));
        assertThat(Payload.get(driver.lastLaunch().payload, Query.GLOBAL_OFFSET, 1))
                .isZero();
    }

    @Test
    void shouldBindOnlyTheSubBuffer() {
        Buffer whole = context.createBuffer(1024);
        queue.enqueue(step.setArguments(whole, 1), ONE);
        long base = pointer();
        queue.enqueue(step.setArguments(whole.createSubBuffer(256, 16), 1), ONE);
        assertThat(pointer()).isEqualTo(base + 256);
        assertThat(driver.lastLaunch().surfaces.get(0).byteSize()).isEqualTo(16);
    }

    @Test
    void shouldPassNullAsZeroWithNoSurface() {
        append(queue, 1);
        queue.enqueue(step.setArguments(null, 1), ONE);
        assertThat(pointer()).isZero();
        assertThat(driver.lastLaunch().surfaces).isEmpty();
    }

    @Test
    void shouldCompleteAnEmptyRangeWithoutTheDevice() {
        step.setArguments(digits, 1);
        driver.takeCalls();
        Event event = queue.enqueue(step, NdRange.of(4, 0));
        assertThat(event.status()).isEqualTo(Event.COMPLETE);
        assertThat(event.type()).isEqualTo(CommandType.NDRANGE_KERNEL);
        assertThat(driver.takeCalls()).isEmpty();
    }

    @Test
    void shouldGiveACopyItsOwnArguments() {
        Kernel copy = step.setArguments(digits, 1).copy();
        step.setArgument(1, 2);
        queue.enqueueTask(copy);
        queue.enqueueTask(step);
        assertThat(firstInt(digits)).isEqualTo(12);
    }

    @Test
    void shouldPrintBeforeTheEventCompletes() {
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        device.setOutput(output);
        Kernel greet = program.createKernel("greet");
        queue.enqueue(greet, ONE);
        queue.enqueue(greet, ONE).await();
        assertThat(output.toString(UTF_8)).isEqualTo("hello\nhello\n");
    }

    @Test
    void shouldPrintThoughNobodyWaits() {
        CompletableFuture<String> printed = new CompletableFuture<>();
        device.setOutput(new ByteArrayOutputStream() {
            @Override
            public void flush() {
                printed.complete(toString(UTF_8));
            }
        });
        queue.enqueue(program.createKernel("greet"), ONE);
        assertThat(printed.join()).isEqualTo("hello\n");
    }

    @Test
    void shouldNotPileUpLaunchesThatNobodyWaitsFor() {
        int before = driver.openObjects();
        for (int i = 0; i < 10 * Timeline.MAX_UNFINISHED; i++) {
            append(queue, 0);
            assertThat(driver.openObjects() - before).isLessThanOrEqualTo(Timeline.MAX_UNFINISHED);
        }
    }

    @Test
    void shouldTakeProfilingTimesFromTheDevice() {
        CommandQueue profiled = context.createQueue(CommandQueue.Property.PROFILING);
        Event launch = append(profiled, 1);
        Event read = profiled.enqueueRead(digits, true, 0, MemorySegment.ofArray(new int[1]));
        ProfilingTimes first = launch.profilingTimes();
        ProfilingTimes second = read.profilingTimes();
        assertThat(first.end() - first.start()).isEqualTo(FakeDriver.LAUNCH_NANOS);
        assertThat(new long[] {first.queued(), first.submitted(), first.start(), first.end(), second.start()})
                .isSorted();
        assertThat(new long[] {second.queued(), second.submitted(), second.start(), second.end(), device.timestamp()})
                .isSorted();
    }

    @Test
    void shouldRefuseProfilingTimesThatDoNotExist() {
        UserEvent gate = context.createUserEvent();
        Event waiting = append(context.createQueue(CommandQueue.Property.PROFILING), 1, gate);
        ErrorCode code = ErrorCode.PROFILING_INFO_NOT_AVAILABLE;
        assertRefused(code, "has not completed", waiting::profilingTimes);
        assertRefused(code, "user event", gate::profilingTimes);
        assertRefused(code, "without profiling", queue.enqueueMarker()::profilingTimes);
    }

    private long pointer() {
        return driver.lastLaunch().payload.get(JAVA_LONG_UNALIGNED, Payload.ARGUMENTS_OFFSET);
    }
}

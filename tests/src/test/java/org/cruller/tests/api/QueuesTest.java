package org.cruller.tests.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.cruller.perf.ContextTimes;
import org.cruller.perf.KernelTimer;
import org.cruller.runtime.Buffer;
import org.cruller.runtime.CommandQueue;
import org.cruller.runtime.Event;
import org.cruller.runtime.Kernel;
import org.cruller.runtime.NdRange;
import org.cruller.runtime.ProfilingTimes;
import org.cruller.runtime.UserEvent;
import org.junit.jupiter.api.Test;

/** Order, progress and times, with a device that really runs beside the program. */
class QueuesTest extends OnEmulator {
    private static final String COUNT = "kernel void count(global int *p) { p[get_global_id(0)]++; }";

    private final Buffer digits = context.createBuffer(new int[1]);

    @Test
    void shouldFreezeArgumentsAndFollowWaitListsAcrossQueues() {
        Kernel append = kernel(APPEND);
        CommandQueue second = context.createQueue();
        UserEvent gate = context.createUserEvent();
        Event previous = gate;
        for (int digit = 2; digit <= 5; digit++) {
            previous = (digit % 2 == 0 ? second : queue).enqueueTask(append.setArguments(digits, digit), previous);
        }
        context.createQueue().enqueueTask(append.setArguments(digits, 1)).await();
        gate.complete();
        assertThat(ints(digits)).containsExactly(12345);
    }

    @Test
    void shouldCompleteWithNobodyWaitingAndEverythingReleased() {
        Kernel append = kernel(APPEND).setArguments(digits, 7);
        UserEvent gate = context.createUserEvent();
        int[] result = new int[1];
        CompletableFuture<Integer> end = new CompletableFuture<>();
        queue.enqueueTask(append, gate);
        queue.enqueueRead(digits, false, 0, MemorySegment.ofArray(result)).onStatus(Event.COMPLETE, end::complete);
        List.of(append.program(), append, digits, queue, context).forEach(resource -> resource.release());
        gate.complete();
        assertThat(end.join()).isEqualTo(Event.COMPLETE);
        assertThat(result).containsExactly(7);
        assertThat(context.isDestroyed()).isTrue();
    }

    @Test
    void shouldKeepThousandsOfLaunchesBehindOneUserEvent() {
        Kernel count = kernel(COUNT).setArguments(digits);
        UserEvent gate = context.createUserEvent();
        IntStream.range(0, 5000).forEach(_ -> queue.enqueueTask(count, gate));
        gate.complete();
        assertThat(ints(digits)).containsExactly(5000);
    }

    @Test
    void shouldAllocateMoreThanTheDeviceHasIfItIsReleasedInTurn() {
        Kernel count = kernel(COUNT);
        long size = 64 << 20;
        Event last = queue.enqueueMarker();
        for (long total = 0; total < 2 * device.info().memoryBytes(); total += size) {
            try (Buffer scratch = context.createBuffer(size)) {
                last = queue.enqueueTask(count.setArguments(scratch));
            }
        }
        queue.finish();
        assertThat(last.status()).isEqualTo(Event.COMPLETE);
    }

    @Test
    void shouldLoseNoLaunchOfManyThreads() throws InterruptedException {
        Kernel count = kernel(COUNT);
        List<Callable<int[]>> jobs = IntStream.range(0, 8)
                .<Callable<int[]>>mapToObj(thread -> () -> {
                    CommandQueue on = thread % 2 == 0 ? queue : context.createQueue();
                    Buffer counts = context.createBuffer(new int[2048]);
                    Kernel own = count.copy().setArguments(counts);
                    for (int i = 0; i < 1000; i++) {
                        Event launch = on.enqueue(own, NdRange.of(2048));
                        if (i % (thread + 1) == 0) {
                            launch.await();
                        }
                    }
                    on.finish();
                    return ints(counts);
                })
                .toList();
        try (ExecutorService pool = Executors.newFixedThreadPool(jobs.size())) {
            assertThat(pool.invokeAll(jobs))
                    .allSatisfy(counts -> assertThat(counts.get()).containsOnly(1000));
        }
    }

    @Test
    void shouldGiveEventsAndTheTimerTheSameTimes() {
        KernelTimer timer = KernelTimer.start(device);
        CommandQueue profiled = context.createQueue(CommandQueue.Property.PROFILING);
        Kernel count = context.buildProgram(COUNT, "-DUNUSED").createKernel("count");
        count.setArguments(context.createBuffer(4 << 20));
        long before = device.timestamp();
        Event earlier = profiled.enqueue(count, NdRange.of(1 << 20));
        Event later = profiled.enqueue(count, NdRange.of(1 << 20));
        later.await();

        ProfilingTimes first = earlier.profilingTimes();
        ProfilingTimes second = later.profilingTimes();
        assertThat(List.of(before, first.queued(), first.start(), first.end(), second.start(), second.end()))
                .isSorted();
        assertThat(second.end()).isGreaterThan(second.start()).isLessThanOrEqualTo(device.timestamp());
        ContextTimes.Variant variant =
                timer.times().contexts().getFirst().variants().getFirst();
        assertThat(variant.name() + " " + variant.buildOptions()).isEqualTo("count -DUNUSED");
        assertThat(variant.rounds()).containsExactly(first.end() - first.start(), second.end() - second.start());
    }
}

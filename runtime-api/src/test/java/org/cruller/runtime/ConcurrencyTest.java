package org.cruller.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ConcurrencyTest extends OnFakeDevice {
    private static final int THREADS = 16;
    private static final int STEPS = 1500;

    @Test
    void shouldMatchAModelWhenThreadsShareQueues() throws Exception {
        List<CommandQueue> queues =
                List.of(queue, context.createQueue(), context.createQueue(CommandQueue.Property.PROFILING));
        int before = driver.openObjects();
        inThreads(IntStream.range(0, THREADS)
                .<Runnable>mapToObj(seed -> () -> runChain(queues, new Random(seed)))
                .toList());
        assertThat(driver.openObjects()).isEqualTo(before);
    }

    @Test
    void shouldDestroyOnceHoweverReleasesRace() throws Exception {
        AtomicInteger destructions = new AtomicInteger();
        List<Buffer> buffers =
                IntStream.range(0, STEPS).mapToObj(_ -> context.createBuffer(4)).toList();
        for (Buffer buffer : buffers) {
            buffer.onDestroy(destructions::incrementAndGet);
            IntStream.range(1, THREADS).forEach(_ -> buffer.retain());
        }
        inThreads(IntStream.range(0, THREADS)
                .<Runnable>mapToObj(_ -> () -> buffers.forEach(Buffer::release))
                .toList());
        assertThat(destructions).hasValue(STEPS);
    }

    /** Chains commands on one value through random queues. Only the wait lists keep them in order. */
    private void runChain(List<CommandQueue> queues, Random random) {
        try (Kernel kernel = program.createKernel("step");
                Buffer value = context.createBuffer(new int[1])) {
            List<CompletableFuture<Integer>> ends = new ArrayList<>();
            Event previous = queue.enqueueMarker();
            int expected = 0;
            for (int i = 0; i < STEPS; i++) {
                CommandQueue on = queues.get(random.nextInt(queues.size()));
                int digit = random.nextInt(10);
                switch (random.nextInt(8)) {
                    case 0 -> {
                        previous = on.enqueueWrite(value, false, 0, MemorySegment.ofArray(new int[] {digit}), previous);
                        expected = digit;
                    }
                    case 1 -> assertThat(read(on, value, previous)).isEqualTo(expected);
                    case 2 -> {
                        // Set by a callback, so no thread waits for a gate that a blocked thread must open.
                        UserEvent gate = context.createUserEvent();
                        previous.onStatus(Event.COMPLETE, gate::setStatus);
                        previous = on.enqueueBarrier(gate);
                    }
                    case 3 -> ends.add(endOf(previous));
                    case 4 -> assertThat(previous.status()).isBetween(Event.COMPLETE, Event.QUEUED);
                    default -> {
                        previous = on.enqueue(kernel.setArguments(value, digit), ONE, previous);
                        expected = 10 * expected + digit;
                    }
                }
            }
            assertThat(read(queue, value, previous)).isEqualTo(expected);
            assertThat(ends).allMatch(end -> end.join() == Event.COMPLETE);
        }
    }

    private static int read(CommandQueue on, Buffer buffer, Event after) {
        int[] value = new int[1];
        on.enqueueRead(buffer, true, 0, MemorySegment.ofArray(value), after);
        return value[0];
    }

    private static void inThreads(List<Runnable> jobs) throws Exception {
        List<Callable<Object>> tasks = jobs.stream().map(Executors::callable).toList();
        try (ExecutorService pool = Executors.newFixedThreadPool(jobs.size())) {
            for (Future<Object> result : pool.invokeAll(tasks)) {
                result.get();
            }
        }
    }
}

package org.cruller.junit;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.cruller.backend.abi.ImageFormats;
import org.cruller.backend.abi.Size3;
import org.cruller.runtime.Buffer;
import org.cruller.runtime.CommandQueue;
import org.cruller.runtime.Context;
import org.cruller.runtime.Device;
import org.cruller.runtime.Event;
import org.cruller.runtime.Image;
import org.cruller.runtime.ImageFormat;
import org.cruller.runtime.ImageShape;
import org.cruller.runtime.Kernel;
import org.cruller.runtime.MapAccess;
import org.cruller.runtime.Mapping;
import org.cruller.runtime.MemoryFlag;
import org.cruller.runtime.NdRange;
import org.cruller.runtime.Resource;
import org.cruller.runtime.UserEvent;

/** A short program in a context of its own. Each command waits for the one before, and the last reads the answer. */
final class Workload implements AutoCloseable {
    enum Kind {
        ONE_LAUNCH(1),
        TRANSFERS_AND_PROFILING(9),
        IMAGES_AND_PRINTF(6),
        OUT_OF_ORDER_AND_SHARED(3);

        final int answer;

        Kind(int answer) {
            this.answer = answer;
        }
    }

    private static final String SOURCE = """
            kernel void increment(global int *p) { p[get_global_id(0)]++; }
            kernel void sample(read_only image2d_t image, global int *p) {
                p[0] += read_imagei(image, (int2)(1, 1)).x;
                printf("%d", p[0]);
            }
            """;
    private static final int ITEMS = 10;
    private static final int BYTES = ITEMS * Integer.BYTES;

    /** The final status of each command, as its callback tells it. */
    final List<CompletableFuture<Integer>> ends = new ArrayList<>();

    private final List<Resource> made = new ArrayList<>();
    private final MemorySegment result = Arena.ofAuto().allocate(BYTES);
    private final MemorySegment host = Arena.ofAuto().allocate(BYTES, 64);
    private final Context context;
    private final UserEvent gate;
    private Event last;

    Workload(Device device) {
        context = keep(device.createContext());
        gate = context.createUserEvent();
        last = gate;
    }

    void enqueue(Kind kind) {
        CommandQueue queue = keep(
                switch (kind) {
                    case TRANSFERS_AND_PROFILING -> context.createQueue(CommandQueue.Property.PROFILING);
                    case OUT_OF_ORDER_AND_SHARED -> context.createQueue(CommandQueue.Property.OUT_OF_ORDER);
                    default -> context.createQueue();
                });
        var program = keep(context.buildProgram(SOURCE, "-cl-std=CL2.0"));
        Kernel increment = keep(program.createKernel("increment"));
        Buffer buffer = keep(context.createBuffer(new int[ITEMS]));
        switch (kind) {
            case ONE_LAUNCH -> {}
            case TRANSFERS_AND_PROFILING -> transfer(queue, increment, buffer);
            case IMAGES_AND_PRINTF -> sample(queue, keep(program.createKernel("sample")), buffer);
            case OUT_OF_ORDER_AND_SHARED -> share(queue, increment, buffer);
        }
        then(queue.enqueue(increment.setArguments(buffer), NdRange.of(ITEMS), last));
        then(queue.enqueueRead(buffer, false, 0, result, last));
    }

    /** Lets the commands run, and returns whether all of them completed. */
    boolean run() {
        gate.complete();
        return ends.stream()
                        .map(CompletableFuture::join)
                        .filter(status -> status != Event.COMPLETE)
                        .count()
                == 0;
    }

    int answer() {
        return result.get(JAVA_INT, 0);
    }

    @Override
    public void close() {
        made.forEach(Resource::release);
    }

    private void transfer(CommandQueue queue, Kernel increment, Buffer buffer) {
        Buffer hosts = keep(context.createBuffer(Set.of(MemoryFlag.USE_HOST_PTR), BYTES, host));
        then(queue.enqueueFill(hosts, MemorySegment.ofArray(new int[] {7}), 0, BYTES, last));
        then(queue.enqueue(increment.setArguments(hosts), NdRange.of(ITEMS), last));
        then(queue.enqueueCopy(hosts, buffer, 0, 0, BYTES, last));
        Mapping mapping = queue.enqueueMap(buffer, false, MapAccess.READ, 0, BYTES, last);
        then(mapping.event());
        then(queue.enqueueUnmap(mapping, last));
    }

    private void sample(CommandQueue queue, Kernel sample, Buffer buffer) {
        Image image = keep(context.createImage(
                Set.of(), new ImageFormat(ImageFormats.R, ImageFormats.SIGNED_INT32), ImageShape.of2D(4, 4), null));
        MemorySegment five = MemorySegment.ofArray(new int[] {5, 0, 0, 0});
        then(queue.enqueueFillImage(image, five, Size3.ZERO, image.extent(), last));
        then(queue.enqueue(sample.setArguments(image, buffer), NdRange.of(1), last));
    }

    private void share(CommandQueue queue, Kernel increment, Buffer buffer) {
        Buffer shared = keep(context.createSharedBuffer(BYTES));
        then(queue.enqueueWrite(shared, false, 0, host, last));
        then(queue.enqueue(increment.setArguments(shared), NdRange.of(ITEMS).withLocal(4), last));
        then(keep(context.createQueue()).enqueue(increment, NdRange.of(ITEMS), last));
        then(queue.enqueueCopy(shared, buffer, 0, 0, BYTES, last));
    }

    private void then(Event event) {
        CompletableFuture<Integer> end = new CompletableFuture<>();
        event.onStatus(Event.COMPLETE, end::complete);
        ends.add(end);
        last = event;
    }

    private <R extends Resource> R keep(R resource) {
        made.add(resource);
        return resource;
    }
}

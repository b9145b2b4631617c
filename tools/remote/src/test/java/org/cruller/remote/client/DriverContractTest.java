package org.cruller.remote.client;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.cruller.remote.client.Servers.ADD;
import static org.cruller.remote.client.Servers.ints;
import static org.cruller.remote.client.Servers.launch;

import java.io.ByteArrayOutputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.cruller.backend.abi.ImageFormats;
import org.cruller.backend.abi.Size3;
import org.cruller.emulator.EmulatorProvider;
import org.cruller.remote.server.Server;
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
import org.cruller.runtime.Window;
import org.cruller.runtime.driver.Driver;
import org.cruller.runtime.driver.DriverBuffer;
import org.cruller.runtime.driver.DriverException;
import org.cruller.runtime.driver.DriverException.Reason;
import org.cruller.runtime.driver.Gpgpu;
import org.cruller.runtime.driver.Tiling;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** What every driver must do. Launches go through the runtime, which alone makes kernels. */
@ParameterizedClass
@ValueSource(strings = {"local", "remote"})
@Timeout(value = 180, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class DriverContractTest {
    private static final Server SERVER = Servers.start();

    private final List<String> errors = new CopyOnWriteArrayList<>();
    private final Driver driver;
    private final Device device;
    private final Context context;
    private final CommandQueue queue;

    DriverContractTest(String kind) {
        driver = kind.equals("local")
                ? new EmulatorProvider().open(System.getenv())
                : new RemoteProvider().open(Servers.clientOf(SERVER));
        device = Device.open(driver);
        context = device.createContext(errors::add);
        queue = context.createQueue(CommandQueue.Property.PROFILING);
    }

    @AfterEach
    void closeDevice() {
        device.close();
    }

    @AfterAll
    static void stopServer() {
        SERVER.close();
    }

    @Test
    void shouldKeepBytesThroughAnyMixOfCallbacks() {
        int size = (5 << 20) + 13;
        Random random = new Random(1);
        MemorySegment expected = MemorySegment.ofArray(new byte[size]);
        try (DriverBuffer buffer = driver.alloc("data", size);
                DriverBuffer other = driver.alloc("other", size)) {
            buffer.write(0, expected);
            for (int step = 0; step < 40; step++) {
                int offset = random.nextInt(size);
                byte[] bytes = new byte[random.nextInt(Math.min(size - offset, 1 << random.nextInt(1, 23)))];
                MemorySegment part = MemorySegment.ofArray(bytes);
                part.asSlice(0, random.nextInt(bytes.length + 1)).fill((byte) step);
                switch (random.nextInt(4)) {
                    case 0 -> buffer.write(offset, part);
                    case 1 -> buffer.map().asSlice(offset).copyFrom(part);
                    case 2 -> {
                        other.write(0, part);
                        other.copy(0, buffer, offset, bytes.length);
                    }
                    default -> {
                        part.fill((byte) 7);
                        buffer.fill(offset, bytes.length, MemorySegment.ofArray(new byte[] {7}));
                    }
                }
                expected.asSlice(offset).copyFrom(part);
                MemorySegment got =
                        MemorySegment.ofArray(new byte[size - offset]).fill((byte) -1);
                buffer.read(offset, got);
                assertThat(got.mismatch(expected.asSlice(offset)))
                        .as("step %d", step)
                        .isEqualTo(-1);
            }
            assertThat(buffer.map().mismatch(expected)).isEqualTo(-1);
        }
    }

    @Test
    void shouldRefuseWhatIsOutOfRangeOrOrderAndGoOn() {
        DriverBuffer buffer = driver.alloc("data", 64);
        assertFails(Reason.INVALID_ARGUMENT, () -> buffer.read(61, MemorySegment.ofArray(new int[1])));
        assertFails(Reason.INVALID_ARGUMENT, () -> buffer.write(-1, MemorySegment.ofArray(new int[1])));
        assertFails(Reason.INVALID_ARGUMENT, () -> buffer.setTiling(Tiling.X, 3));
        assertFails(Reason.INVALID_ARGUMENT, () -> driver.alloc("empty", 0));
        assertFails(Reason.OUT_OF_MEMORY, () -> driver.alloc("huge", 1L << 46));
        try (Gpgpu launch = driver.newGpgpu()) {
            assertFails(Reason.INVALID_ARGUMENT, launch::flush);
            assertFails(Reason.INVALID_ARGUMENT, launch::sync);
            assertThat(launch.isFinished()).isFalse();
        }
        buffer.setSoftpinOffset(1 << 20);
        assertThat(buffer.gpuAddress()).isEqualTo(1 << 20);
        buffer.close();
        buffer.close();
        assertFails(Reason.INVALID_ARGUMENT, buffer::map);
        assertThat(driver.timestamp()).isLessThanOrEqualTo(driver.timestamp());
        device.close();
        assertFails(Reason.DEVICE_LOST, () -> driver.alloc("late", 4));
    }

    @Test
    void shouldRunLaunchesInOrderWithFrozenArgumentsAndTimeThem() {
        Buffer buffer = context.createBuffer(new int[1]);
        Kernel mix = context.buildProgram("kernel void run(global int *p, int n) { *p = 31 * *p + n; }")
                .createKernel("run");
        long before = driver.timestamp();
        int expected = 0;
        for (int n = 0; n < 600; n++) {
            queue.enqueue(mix.setArguments(buffer, n), NdRange.of(1));
            expected = 31 * expected + n;
        }
        Event last = launch(queue, ADD, buffer, 1);
        mix.close();

        assertThat(ints(queue, buffer)).containsExactly(expected + 1);
        assertThat(last.profilingTimes().start())
                .isBetween(before, last.profilingTimes().end());
        assertThat(last.profilingTimes().end()).isLessThanOrEqualTo(driver.timestamp());
    }

    @Test
    void shouldShowAKernelsWritesInMappingsAndHostMemory() {
        MemorySegment host = Arena.ofAuto().allocateFrom(JAVA_INT, 1, 2, 3, 4);
        for (Buffer buffer :
                List.of(context.createBuffer(host), context.createBuffer(Set.of(MemoryFlag.USE_HOST_PTR), 16, host))) {
            launch(queue, ADD, buffer, 10);
            Mapping mapping = queue.enqueueMap(buffer, false, MapAccess.READ_WRITE, 4, 8);
            mapping.event().await();
            assertThat(mapping.bytes().toArray(JAVA_INT)).containsExactly(12, 13);
            mapping.bytes().set(JAVA_INT, 4, 50);
            queue.enqueueUnmap(mapping);
            launch(queue, ADD, buffer, 100);
            assertThat(ints(queue, buffer)).containsExactly(111, 112, 150, 114);
        }
    }

    @Test
    void shouldFillCopyAndSampleRectangles() {
        Image image = context.createImage(
                Set.of(), new ImageFormat(ImageFormats.R, ImageFormats.SIGNED_INT32), ImageShape.of2D(3, 2), null);
        queue.enqueueCopyBufferToImage(
                context.createBuffer(new int[] {1, 2, 3, 4, 5, 6}), image, 0, Size3.ZERO, image.extent());
        queue.enqueueFillImage(
                image, MemorySegment.ofArray(new int[] {9, 0, 0, 0}), new Size3(1, 0, 0), new Size3(1, 2, 1));
        Buffer buffer = context.createBuffer(24);
        Kernel sample = context.buildProgram("""
                        kernel void run(read_only image2d_t image, global int *p) {
                            int i = get_global_id(0);
                            p[i] = read_imagei(image, (int2)(i % 3, i / 3)).x;
                        }""").createKernel("run");
        queue.enqueue(sample.setArguments(image, buffer), NdRange.of(6));
        int[] corner = new int[4];
        queue.enqueueReadImage(
                image,
                true,
                new Size3(1, 0, 0),
                new Size3(2, 2, 1),
                new Window(Size3.ZERO, 0, 0),
                MemorySegment.ofArray(corner));

        assertThat(ints(queue, buffer)).containsExactly(1, 9, 3, 4, 9, 6);
        assertThat(corner).containsExactly(9, 3, 9, 6);
    }

    @Test
    void shouldRunTheChildrenOfRangesInPieces() {
        context.deviceQueues().createDefault(4096);
        Buffer count = context.createBuffer(new int[1]);
        String source = """
                kernel void run(global int *p) {
                    enqueue_kernel(get_default_queue(), CLK_ENQUEUE_FLAGS_NO_WAIT, ndrange_1D(1), ^{ atomic_inc(p); });
                }""";
        Kernel parent = context.buildProgram(source, "-cl-std=CL2.0").createKernel("run");

        for (int i = 0; i < 3; i++) {
            queue.enqueue(parent.setArguments(count), NdRange.of(3).withLocal(2));
        }

        assertThat(ints(queue, count)).containsExactly(9);
    }

    @Test
    void shouldPrintAndTellOfAnAccessOutOfBounds() {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        device.setOutput(printed);

        String source = "kernel void run(global int *p, int n) { printf(\"read %d\", p[n]); }";
        launch(queue, source, context.createBuffer(new int[] {5}), 1).await();

        assertThat(printed.toString(StandardCharsets.UTF_8)).isEqualTo("read 0");
        assertThat(errors).singleElement().asString().startsWith("out-of-bounds read of 4 bytes at offset 4 of p");
    }

    private static void assertFails(Reason reason, ThrowingCallable call) {
        assertThatThrownBy(call)
                .isInstanceOfSatisfying(
                        DriverException.class, e -> assertThat(e.reason()).isEqualTo(reason));
    }
}

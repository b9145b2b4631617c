package org.cruller.emulator;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.cruller.backend.abi.ImageFormats;
import org.cruller.backend.abi.Size3;
import org.cruller.backend.exec.Dispatch;
import org.cruller.backend.exec.DispatchView;
import org.cruller.backend.exec.KernelException;
import org.cruller.backend.exec.MemoryFault;
import org.cruller.backend.exec.NativeKernel;
import org.cruller.backend.ir.ImageField;
import org.cruller.backend.ir.SourceLine;
import org.cruller.intel.IntelDriver;
import org.cruller.runtime.driver.DeviceKernel;
import org.cruller.runtime.driver.Driver;
import org.cruller.runtime.driver.DriverBuffer;
import org.cruller.runtime.driver.Gpgpu;
import org.cruller.runtime.driver.ImageSurface;
import org.cruller.runtime.driver.Tiling;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The driver and the emulator together. */
@Timeout(value = 120, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LaunchTest {
    private static final NativeKernel NOTHING = (_, _, _, _, _) -> {};

    /** Each group multiplies its int by 3 and adds the argument, so that order and count both show. */
    private static final NativeKernel ACCUMULATE = (dispatch, _, first, count, _) -> {
        MemorySegment data = new DispatchView(dispatch).surface(0);
        int value = dispatch.payload().get(JAVA_INT, JavaKernels.VALUE_OFFSET);
        for (long group = first; group < first + count; group++) {
            data.setAtIndex(JAVA_INT, group, 3 * data.getAtIndex(JAVA_INT, group) + value);
        }
    };

    private final JavaKernels kernels = new JavaKernels();
    private final Findings findings = new Findings();
    private Driver driver = open(3);

    @AfterEach
    void close() {
        driver.close();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 7})
    void shouldRunEachGroupOnceAndLaunchesInOrder(int threads) {
        driver.close();
        driver = open(threads);

        accumulate(new Random(threads), 1500);
    }

    @Test
    void shouldServeManyThreadsAtOnce() throws Exception {
        try (ExecutorService pool = Executors.newFixedThreadPool(6)) {
            List<Future<?>> users = new ArrayList<>();
            for (int seed = 0; seed < 6; seed++) {
                Random random = new Random(seed);
                users.add(pool.submit(() -> accumulate(random, 1000)));
            }
            for (Future<?> user : users) {
                user.get();
            }
        }
    }

    @Test
    void shouldRunWhatNobodyWaitsForAlsoAfterFallingAsleep() throws InterruptedException {
        for (int round = 0; round < 3; round++) {
            CountDownLatch ran = new CountDownLatch(1);
            flush((_, _, _, _, _) -> ran.countDown(), 1);

            assertThat(ran.await(1, TimeUnit.MINUTES)).isTrue();
            Thread.sleep(20);
        }
    }

    @ParameterizedTest
    @CsvSource({"3, 2000, true", "9, 0, true", "9, 0, false"})
    void shouldUseEveryThreadHoweverShortEarlierLaunchesWere(int threads, int earlier, boolean waits) {
        driver.close();
        driver = open(threads);
        CountDownLatch arrivals = new CountDownLatch(waits ? threads : threads - 1);
        DeviceKernel kernel = kernels.upload(driver, (dispatch, _, _, _, _) -> {
            if (dispatch.payload().get(JAVA_INT, JavaKernels.VALUE_OFFSET) == 1) {
                arrivals.countDown();
                await(arrivals);
            }
        });
        for (int i = 0; i < earlier; i++) {
            JavaKernels.flush(driver, kernel, threads, 0).sync();
        }

        Gpgpu launch = JavaKernels.flush(driver, kernel, threads, 1);
        if (!waits) {
            await(arrivals);
        }
        launch.sync();

        assertThat(arrivals.getCount()).isZero();
    }

    @Test
    void shouldNumberMoreGroupsThanAnIntHolds() {
        AtomicLong groups = new AtomicLong();
        Gpgpu launch = driver.newGpgpu();
        launch.setKernel(kernels.upload(driver, (_, _, _, count, _) -> groups.addAndGet(count)));
        launch.setUpState(JavaKernels.payload(0), 0, false);
        launch.walker(new Size3(40, 1, 1), Size3.ZERO, new Size3(0xffff_ffffL, 5, 7));
        launch.flush();
        launch.sync();

        assertThat(groups).hasValue(0xffff_ffffL * 35);
    }

    @Test
    void shouldTellTheKernelItsSurfacesAndLocalMemory() {
        DriverBuffer image = driver.alloc("image", 8192);
        MemorySegment host = Arena.ofAuto().allocate(100).asSlice(3);
        List<Object> seen = new CopyOnWriteArrayList<>();
        Gpgpu launch = driver.newGpgpu();
        launch.setKernel(kernels.upload(driver, (dispatch, _, _, _, _) -> {
            DispatchView view = new DispatchView(dispatch);
            seen.addAll(List.of(
                    view.surface(0).address(),
                    view.surface(0).byteSize(),
                    view.imageField(1, ImageField.WIDTH),
                    view.imageField(1, ImageField.CHANNEL_TYPE),
                    view.imageField(1, ImageField.TILING),
                    view.get(Dispatch.LOCAL_BYTES_OFFSET),
                    view.get(Dispatch.FIRST_GROUP_OFFSET),
                    view.get(Dispatch.RESIDENT_COUNT_OFFSET)));
        }));
        launch.bindBuffer(0, driver.allocUserptr("host", host), 7, 90);
        launch.bindImage(1, image, 0, new ImageSurface(20, 30, 128, ImageFormats.R, ImageFormats.FLOAT, Tiling.Y));
        launch.makeResident(driver.alloc("the only one that is no surface", 4096));
        launch.setUpState(JavaKernels.payload(0), 3264, false);
        launch.walker(new Size3(40, 1, 1), new Size3(9, 0, 0), Size3.ONE);
        launch.flush();
        launch.sync();

        assertThat(seen).containsExactly(host.address() + 7, 90L, 20, ImageFormats.FLOAT, 2, 4096L, 9L, 1L);
    }

    @Test
    void shouldLeaveNothingOfOneLaunchInTheNext() {
        Random random = new Random(5);
        List<DriverBuffer> buffers = List.of(driver.alloc("a", 4096), driver.alloc("b", 4096));
        List<Long> seen = new CopyOnWriteArrayList<>();
        List<DeviceKernel> twins = new ArrayList<>();
        for (long twin : new long[] {0, 1}) {
            twins.add(kernels.upload(driver, (dispatch, _, _, _, _) -> {
                DispatchView view = new DispatchView(dispatch);
                seen.addAll(List.of(
                        twin,
                        view.surface(0).address(),
                        view.surface(0).byteSize(),
                        (long) view.imageField(0, ImageField.WIDTH),
                        view.get(Dispatch.LOCAL_BYTES_OFFSET),
                        view.get(Dispatch.FIRST_GROUP_OFFSET)));
            }));
        }
        int[] choices = new int[7];
        for (int i = 0; i < 400; i++) {
            choices[random.nextInt(choices.length)] ^= 1;
            DriverBuffer buffer = buffers.get(choices[1]);
            int width = 8 + choices[2];
            Gpgpu launch = driver.newGpgpu();
            launch.setKernel(twins.get(choices[0]));
            if (choices[3] == 1) {
                launch.bindImage(
                        0,
                        buffer,
                        0,
                        new ImageSurface(width, 1, 64, ImageFormats.R, ImageFormats.UNORM_INT8, Tiling.LINEAR));
            } else {
                launch.bindBuffer(0, buffer, 0, width);
            }
            launch.setUpState(JavaKernels.payload(0), 1024 * choices[4], choices[6] == 1);
            launch.walker(new Size3(40, 1, 1), new Size3(choices[5], 0, 0), Size3.ONE);
            long before = driver.timestamp();
            seen.clear();
            launch.flush();
            launch.sync();

            assertThat(seen)
                    .containsExactly(
                            (long) choices[0],
                            buffer.map().address(),
                            (long) width,
                            (long) width * choices[3],
                            1024L * choices[4],
                            (long) choices[5]);
            assertThat(choices[6] == 1 ? launch.times().start() : before).isBetween(before, driver.timestamp());
        }
    }

    @Test
    void shouldGiveAnUnboundIndexANullSurface() {
        AtomicLong size = new AtomicLong();
        NativeKernel measure = (dispatch, _, _, _, _) ->
                size.set(new DispatchView(dispatch).surface(0).byteSize());

        flush(measure, 1, driver.alloc("data", 10)).sync();
        assertThat(size).hasValue(10);
        flush(measure, 1).sync();
        assertThat(size).hasValue(0);
    }

    @Test
    void shouldTimeALaunchOnTheDevicesClock() {
        long before = driver.timestamp();
        AtomicLong during = new AtomicLong();
        Gpgpu launch = flush((_, _, _, _, _) -> during.set(driver.timestamp()), 1);
        launch.sync();

        assertThat(List.of(
                        before,
                        launch.times().start(),
                        during.get(),
                        launch.times().end(),
                        driver.timestamp()))
                .isSorted();
    }

    @Test
    void shouldPassOnMemoryFaults() {
        MemoryFault fault = new MemoryFault("java", new SourceLine("a.cl", 3), Size3.ZERO, true, 4, "p0", 64);

        flush((_, _, _, _, faults) -> faults.accept(fault), 1).sync();

        assertThat(findings.faults).containsExactly(fault);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 1000})
    void shouldFailOnlyTheLaunchWhoseKernelFailed(int groups) {
        Gpgpu failing = flush(
                (_, _, _, _, _) -> {
                    throw new KernelException("no code");
                },
                groups);
        Gpgpu next = flush(NOTHING, groups);

        next.sync();
        assertThatThrownBy(failing::sync).hasMessage("the device could not finish kernel java, and was reset");
        assertThat(findings.failures).singleElement().asString().startsWith("in kernel java, no code");
    }

    @Test
    void shouldWaitThroughAnInterruptAndKeepIt() {
        Gpgpu launch = flush((_, _, _, _, _) -> LockSupport.parkNanos(2_000_000), 8);
        Thread.currentThread().interrupt();

        launch.sync();

        assertThat(Thread.interrupted()).isTrue();
    }

    private void accumulate(Random random, int launches) {
        int[] expected = new int[3000];
        DeviceKernel kernel = kernels.upload(driver, ACCUMULATE);
        try (DriverBuffer data = driver.alloc("data", 4L * expected.length)) {
            data.map().fill((byte) 0);
            for (int i = 0; i < launches; i++) {
                int groups = 1 + random.nextInt(random.nextBoolean() ? 8 : expected.length);
                Gpgpu launch = JavaKernels.flush(driver, kernel, groups, i, data);
                for (int group = 0; group < groups; group++) {
                    expected[group] = 3 * expected[group] + i;
                }
                if (random.nextInt(4) == 0) {
                    launch.sync();
                }
            }
            data.waitRendering();
            assertThat(data.map().toArray(JAVA_INT)).isEqualTo(expected);
        }
        assertThat(findings.failures).isEmpty();
    }

    private Driver open(int threads) {
        return IntelDriver.open(new EmulatedNode(kernels, threads, findings), "test", threads);
    }

    private Gpgpu flush(NativeKernel kernel, long groups, DriverBuffer... buffers) {
        return JavaKernels.flush(driver, kernels.upload(driver, kernel), groups, 0, buffers);
    }

    private static void await(CountDownLatch latch) {
        try {
            assertThat(latch.await(1, TimeUnit.MINUTES)).isTrue();
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }
}

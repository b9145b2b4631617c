package org.cruller.intel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cruller.intel.drm.Errno.EIO;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.ArgumentMatchers.anyInt;
import static org.mockito.Mockito.clearInvocations;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.times;
import static org.mockito.Mockito.verify;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.abi.Size3;
import org.cruller.intel.drm.Ioctl;
import org.cruller.intel.gen9.Command;
import org.cruller.runtime.driver.DeviceKernel;
import org.cruller.runtime.driver.DriverBuffer;
import org.cruller.runtime.driver.DriverException.Reason;
import org.cruller.runtime.driver.Gpgpu;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class Gen9GpgpuTest extends DriverFixture {
    private record Kernel(KernelInfo info, DriverBuffer code) implements DeviceKernel {}

    private final Kernel kernel =
            new Kernel(KernelInfo.ofSignature("scale", List.of(), 128, null, "", true), driver.alloc("code", 100));

    @Test
    void shouldWriteAGen9Batch() {
        prepare(false).flush();

        assertThat(headers())
                .containsExactly(
                        0x7a000004,
                        0x11000001,
                        0x7a000004,
                        0x69040302,
                        0x61010011,
                        0x70000007,
                        0x70020002,
                        0x7105000d,
                        0x70040000,
                        0x7a000004,
                        0x05000000);
    }

    @Test
    void shouldStoreTimestampsAroundTheWalker() {
        prepare(true).flush();

        assertThat(headers()).containsSequence(0x7a000004, 0x12000002, 0x7105000d, 0x70040000, 0x7a000004, 0x12000002);
    }

    @Test
    void shouldGiveTheWalkerItsBoxAndLaneMask() {
        prepare(false).flush();

        assertThat(node.batch).containsSequence(0x8000_0001, 1, 0, 5, 2, 0, 7, 3, 9, 0xff, -1);
    }

    @Test
    void shouldListEachObjectOnceAndKeepItUntilTheLaunchEnds() {
        DriverBuffer buffer = driver.alloc("data", 64);
        buffer.disableReuse();
        Gpgpu launch = prepare(false, buffer, buffer);
        buffer.close();
        launch.flush();

        assertThat(node.listed).hasSize(3).doesNotHaveDuplicates();
        assertThat(launch.isFinished()).isFalse();
        assertThat(node.objects).containsKey(node.listed.get(1));
        assertThat(launch.getKernel()).isSameAs(kernel);
        launch.sync();
        assertThat(node.objects).doesNotContainKey(node.listed.get(1));
    }

    @Test
    void shouldMakeTwoRequestsForEachFurtherLaunch() {
        run(prepare(false));
        clearInvocations(node);

        run(prepare(false));

        verifyCalls(Ioctl.GEM_EXECBUFFER2, 1);
        verifyCalls(Ioctl.GEM_WAIT, 1);
        verify(node, times(2)).ioctl(anyInt(), any());
    }

    @Test
    void shouldFailALaunchThatNeverWritesItsTag() {
        node.hangs = true;
        assertFails(Reason.EXECUTION_FAILED, "could not finish kernel scale, and was reset", () -> run(prepare(false)));

        node.hangs = false;
        run(prepare(false));
    }

    @ParameterizedTest
    @EnumSource(names = {"GEM_EXECBUFFER2", "GEM_WAIT"})
    void shouldReportALostDevice(Ioctl ioctl) {
        failNext(ioctl, EIO);

        assertFails(Reason.DEVICE_LOST, ioctl + " failed with EIO", () -> run(prepare(false)));
    }

    @Test
    void shouldRefuseCallbacksOutOfOrderOrRange() {
        DriverBuffer buffer = driver.alloc("data", 64);
        try (Gpgpu launch = driver.newGpgpu()) {
            assertFails(Reason.INVALID_ARGUMENT, "flush is out of order", launch::flush);
            assertFails(Reason.INVALID_ARGUMENT, "index 240", () -> launch.bindBuffer(240, buffer, 0, 64));
            assertFails(Reason.INVALID_ARGUMENT, "outside the 64 bytes", () -> launch.bindBuffer(0, buffer, 1, 64));
            assertFails(Reason.INVALID_ARGUMENT, "another driver", () -> launch.makeResident(mock(DriverBuffer.class)));
        }
    }

    private Gpgpu prepare(boolean isTimed, DriverBuffer... buffers) {
        Gpgpu launch = driver.newGpgpu();
        launch.setKernel(kernel);
        for (int bti = 0; bti < buffers.length; bti++) {
            launch.bindBuffer(bti, buffers[bti], 0, buffers[bti].size());
        }
        launch.setUpState(MemorySegment.ofArray(new byte[128]), 0, isTimed);
        launch.walker(new Size3(10, 4, 1), new Size3(1, 2, 3), new Size3(4, 5, 6));
        return launch;
    }

    private static void run(Gpgpu launch) {
        try (launch) {
            launch.flush();
            launch.sync();
        }
    }

    private List<Integer> headers() {
        List<Integer> headers = new ArrayList<>();
        for (int at = 0;
                at < node.batch.length;
                at += Command.of(node.batch[at]).dwords(node.batch[at])) {
            if (node.batch[at] != 0) {
                headers.add(node.batch[at]);
            }
        }
        return headers;
    }
}

package org.cruller.emulator;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.cruller.intel.drm.Errno.EBADF;
import static org.cruller.intel.drm.Errno.EFAULT;
import static org.cruller.intel.drm.Errno.EINVAL;
import static org.cruller.intel.drm.Errno.ENOTTY;
import static org.cruller.intel.drm.Errno.ETIME;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.doAnswer;

import java.lang.foreign.MemorySegment;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.cruller.intel.drm.Errno;
import org.cruller.intel.drm.Gem;
import org.cruller.intel.drm.Ioctl;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EmulatedNodeTest {
    private final Client client = new Client();

    @AfterEach
    void close() {
        client.close();
    }

    @ParameterizedTest
    @ValueSource(longs = {4096, 200 << 10, 40 << 20})
    void shouldGiveZeroedPagesThatLastUntilClosedAndUnmapped(long size) {
        long free = client.freeBytes();
        int handle = client.create(size);
        MemorySegment memory = client.map(handle, size);

        assertThat(client.call(Ioctl.GEM_CLOSE, handle)).isZero();
        assertThat(memory.get(JAVA_LONG, size - 8)).isZero();
        assertThat(client.freeBytes()).isEqualTo(free - size);
        assertThat(client.node.munmap(memory.address(), size)).isZero();
        assertThat(client.freeBytes()).isEqualTo(free);
        assertThat(client.node.munmap(memory.address(), size)).isEqualTo(-EINVAL);
    }

    @ParameterizedTest
    @CsvSource({"0, EINVAL", "70368744177664, ENOMEM", "-8192, E2BIG"})
    void shouldRefuseSizes(long size, String errno) {
        MemorySegment create = Client.argument(Ioctl.GEM_CREATE);
        Gem.Create.SIZE.set(create, size);

        assertThat(Errno.name(client.call(Ioctl.GEM_CREATE, create))).isEqualTo(errno);
    }

    @ParameterizedTest
    @CsvSource({
        "GEM_CLOSE, EINVAL",
        "GEM_BUSY, ENOENT",
        "GEM_WAIT, ENOENT",
        "GEM_MMAP_OFFSET, ENOENT",
        "GEM_SET_TILING, ENOENT",
        "GEM_CONTEXT_DESTROY, ENOENT",
        "GET_RESET_STATS, ENOENT",
        "GETPARAM, EINVAL",
        "REG_READ, EINVAL"
    })
    void shouldRefuseUnknownNumbers(Ioctl ioctl, String errno) {
        assertThat(Errno.name(client.call(ioctl, 999))).isEqualTo(errno);
    }

    @Test
    void shouldRefuseOtherRequestsShortArgumentsAndAClosedNode() {
        assertThat(client.node.ioctl(0x5401, MemorySegment.NULL)).isEqualTo(-ENOTTY);
        assertThat(client.node.ioctl(0x64ff, MemorySegment.NULL)).isEqualTo(-EINVAL);
        assertThat(client.call(Ioctl.GEM_CREATE, MemorySegment.NULL)).isEqualTo(EFAULT);
        client.close();
        assertThat(client.call(Ioctl.GEM_BUSY, client.batchHandle)).isEqualTo(EBADF);
    }

    @Test
    void shouldRememberATilingWhoseStrideSuitsIt() {
        MemorySegment set = Client.argument(Ioctl.GEM_SET_TILING);
        Gem.SetTiling.HANDLE.set(set, client.batchHandle);
        Gem.SetTiling.STRIDE.set(set, 128);
        Gem.SetTiling.TILING_MODE.set(set, Gem.SetTiling.Y);
        assertThat(client.call(Ioctl.GEM_SET_TILING, set)).isZero();
        Gem.SetTiling.TILING_MODE.set(set, Gem.SetTiling.X);
        assertThat(client.call(Ioctl.GEM_SET_TILING, set)).isEqualTo(EINVAL);

        assertThat(client.call(Ioctl.GEM_GET_TILING, set)).isZero();
        assertThat(Gem.GetTiling.TILING_MODE.get(set)).isEqualTo(Gem.SetTiling.Y);
    }

    @Test
    void shouldTimeOutAndKeepAClosedObjectWhileABatchRuns() {
        CountDownLatch mayEnd = new CountDownLatch(1);
        doAnswer(_ -> mayEnd.await(1, TimeUnit.MINUTES)).when(client.findings).batchFailed(any());
        long free = client.freeBytes();
        int handle = client.create(4096);
        client.list(handle, 0, 0);
        client.write(-1);
        assertThat(client.call(Ioctl.GEM_EXECBUFFER2, client.execbuffer)).isZero();
        MemorySegment wait = Client.argument(Ioctl.GEM_WAIT);
        Gem.Wait.BO_HANDLE.set(wait, client.batchHandle);
        Gem.Wait.TIMEOUT_NS.set(wait, 1000);

        assertThat(client.call(Ioctl.GEM_WAIT, wait)).isEqualTo(ETIME);
        assertThat(Gem.Wait.TIMEOUT_NS.get(wait)).isZero();
        assertThat(client.call(Ioctl.GEM_CLOSE, handle)).isZero();
        assertThat(client.freeBytes()).isEqualTo(free - 4096);

        mayEnd.countDown();
        Gem.Wait.TIMEOUT_NS.set(wait, TimeUnit.MINUTES.toNanos(1));
        assertThat(client.call(Ioctl.GEM_WAIT, wait)).isZero();
        client.create(8192);
        assertThat(client.freeBytes()).isEqualTo(free - 8192);
    }
}

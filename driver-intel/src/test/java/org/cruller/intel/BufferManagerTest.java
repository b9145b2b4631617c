package org.cruller.intel;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cruller.intel.drm.Errno.EAGAIN;
import static org.cruller.intel.drm.Errno.EINTR;
import static org.cruller.intel.drm.Errno.ENOMEM;
import static org.mockito.ArgumentMatchers.anyLong;
import static org.mockito.Mockito.doReturn;
import static org.mockito.Mockito.spy;
import static org.mockito.Mockito.verify;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.Consumer;
import org.cruller.intel.drm.Ioctl;
import org.cruller.runtime.driver.DriverBuffer;
import org.cruller.runtime.driver.DriverException.Reason;
import org.cruller.runtime.driver.Tiling;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BufferManagerTest extends DriverFixture {
    @Test
    void shouldReuseAFreedObjectOfASimilarSize() {
        driver.alloc("first", 100_000).close();

        assertThat(driver.alloc("second", 101_000).map().byteSize()).isEqualTo(101_000);
        verifyCalls(Ioctl.GEM_CREATE, 1);
    }

    @Test
    void shouldNotReuseObjectsThatWereChanged() {
        List<Consumer<DriverBuffer>> changes = List.of(
                DriverBuffer::disableReuse,
                buffer -> buffer.setSoftpinOffset(1 << 20),
                buffer -> buffer.setTiling(Tiling.Y, 128),
                buffer -> buffer.setUseFullRange(false));
        for (Consumer<DriverBuffer> change : changes) {
            try (DriverBuffer buffer = driver.alloc("changed", 4096)) {
                change.accept(buffer);
            }
            assertThat(node.objects).isEmpty();
        }
    }

    @Test
    void shouldEmptyTheCacheWhenMemoryRunsOut() {
        driver.alloc("cached", 4096).close();
        failNext(Ioctl.GEM_CREATE, ENOMEM);

        driver.alloc("large", 1 << 20);

        assertThat(node.objects).hasSize(1);
    }

    @Test
    void shouldReportThatMemoryHasRunOut() {
        failNext(Ioctl.GEM_CREATE, ENOMEM);

        assertFails(
                Reason.OUT_OF_MEMORY,
                "the 10 bytes of weights: GEM_CREATE failed with ENOMEM",
                () -> driver.alloc("weights", 10));
    }

    @Test
    void shouldFreeAnObjectThatCannotBeMapped() {
        doReturn((long) -ENOMEM).when(node).mmap(anyLong(), anyLong());

        assertFails(Reason.OUT_OF_MEMORY, "mmap", () -> driver.alloc("unmapped", 10));
        assertThat(node.objects).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(ints = {EINTR, EAGAIN})
    void shouldRepeatAnInterruptedRequest(int errno) {
        failNext(Ioctl.GEM_CREATE, errno);

        driver.alloc("patient", 10);

        verifyCalls(Ioctl.GEM_CREATE, 2);
    }

    @Test
    void shouldWrapWholePagesAroundHostMemory() {
        MemorySegment pages = Arena.ofAuto().allocate(3 * 4096, 4096);

        DriverBuffer buffer = driver.allocUserptr("host", pages.asSlice(4000, 200));
        buffer.setSoftpinOffset(pages.address() + 4000);

        assertThat(node.objects.values())
                .singleElement()
                .satisfies(object -> assertThat(object.byteSize()).isEqualTo(8192));
        assertThat(buffer.gpuAddress()).isEqualTo(buffer.map().address());
    }

    @Test
    void shouldRefuseToPinTwoBuffersAtOneAddress() {
        driver.alloc("first", 8192).setSoftpinOffset(1 << 20);
        DriverBuffer second = driver.alloc("second", 1);
        long address = second.gpuAddress();

        assertFails(
                Reason.INVALID_ARGUMENT, "another buffer lies at 0x101000", () -> second.setSoftpinOffset(0x101000));
        assertThat(second.gpuAddress()).isEqualTo(address);
    }

    @Test
    void shouldCheckRangesAndLifetimes() {
        DriverBuffer buffer = driver.alloc("small", 8);
        buffer.write(4, MemorySegment.ofArray(new int[] {7}));
        int[] read = new int[1];
        buffer.read(4, MemorySegment.ofArray(read));

        assertThat(read).containsExactly(7);
        assertFails(
                Reason.INVALID_ARGUMENT,
                "outside the 8 bytes of small",
                () -> buffer.read(5, MemorySegment.ofArray(read)));
        buffer.close();
        assertFails(Reason.INVALID_ARGUMENT, "small is closed", buffer::map);
    }

    @Test
    void shouldRefuseAnotherGpu() {
        FakeNode other = spy(new FakeNode());
        other.chipset = 0x9a49;

        assertFails(
                Reason.INVALID_ARGUMENT,
                "is Tiger Lake (0x9a49), and the driver needs a Gen9",
                () -> IntelDriver.open(other, "other", 1));
        verify(other).close();
    }
}

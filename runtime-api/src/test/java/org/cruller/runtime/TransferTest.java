package org.cruller.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cruller.runtime.ErrorCode.INVALID_VALUE;
import static org.cruller.runtime.ErrorCode.MEM_COPY_OVERLAP;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.cruller.backend.abi.Size3;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TransferTest extends OnFakeDevice {
    private final Buffer counting = context.createBuffer(IntStream.range(0, 64).toArray());

    /** The largest is cut into uneven pieces for several cores. */
    @ParameterizedTest
    @ValueSource(ints = {2, 5000, 2_500_001})
    void shouldWriteCopyFillAndReadAtOffsets(int count) {
        int[] values = new Random(count).ints(count).toArray();
        long bytes = 4L * count;
        Buffer source = context.createBuffer(bytes + 256).createSubBuffer(128, bytes + 4);
        Buffer target = context.createBuffer(bytes + 8);
        queue.enqueueWrite(source, false, 4, MemorySegment.ofArray(values));
        queue.enqueueCopy(source, target, 4, 8, bytes);
        queue.enqueueFill(source, MemorySegment.ofArray(new int[] {-7}), 4, bytes - 4);
        int[] result = new int[count];

        queue.enqueueRead(target, true, 8, MemorySegment.ofArray(result));
        assertThat(Arrays.mismatch(result, values)).isEqualTo(-1);
        queue.enqueueRead(source, true, 4, MemorySegment.ofArray(result));
        Arrays.fill(values, 0, count - 1, -7);
        assertThat(Arrays.mismatch(result, values)).isEqualTo(-1);
    }

    @Test
    void shouldFreezeAFillsPattern() {
        UserEvent gate = context.createUserEvent();
        int[] pattern = {5};
        queue.enqueueFill(digits, MemorySegment.ofArray(pattern), 0, 4, gate);
        pattern[0] = 6;
        gate.complete();
        assertThat(firstInt(digits)).isEqualTo(5);
    }

    @Test
    void shouldMoveRectangles() {
        Window cube = new Window(new Size3(4, 1, 2), 16, 64);
        Size3 region = new Size3(8, 2, 2);
        int[] packed = new int[8];
        queue.enqueueReadRect(counting, true, cube, Window.PACKED, region, MemorySegment.ofArray(packed));
        assertThat(packed).containsExactly(37, 38, 41, 42, 53, 54, 57, 58);

        Buffer wide = context.createBuffer(new int[12]);
        Window right = new Window(new Size3(4, 0, 0), 12, 0);
        queue.enqueueWriteRect(wide, true, right, Window.PACKED, region, MemorySegment.ofArray(packed));
        queue.enqueueCopyRect(wide, wide, right, new Window(Size3.ZERO, 12, 0), new Size3(4, 4, 1));
        int[] result = new int[12];
        queue.read(wide, result);
        assertThat(result).containsExactly(37, 37, 38, 41, 41, 42, 53, 53, 54, 57, 57, 58);
    }

    @Test
    void shouldUseConfinedMemoryOnlyWhileItsOwnerWaits() {
        MemorySegment host;
        try (Arena arena = Arena.ofConfined()) {
            host = arena.allocate(8);
            queue.read(counting, host);
            assertThat(host.toArray(ValueLayout.JAVA_INT)).containsExactly(0, 1);
            assertRefused(INVALID_VALUE, "confined", () -> queue.enqueueRead(counting, false, 0, host));
            assertRefused(INVALID_VALUE, "read-only", () -> queue.read(counting, host.asReadOnly()));
        }
        assertRefused(INVALID_VALUE, "closed", () -> queue.read(counting, host));
    }

    @Test
    void shouldRefuseWhatLeavesTheBuffer() {
        MemorySegment host = MemorySegment.ofArray(new int[2]);
        assertRefused(
                INVALID_VALUE,
                "8 bytes at offset 252 do not fit in a buffer of 256",
                () -> queue.enqueueRead(counting, true, 252, host));
        assertRefused(INVALID_VALUE, "do not fit", () -> queue.enqueueWrite(counting, true, -4, host));
        assertRefused(INVALID_VALUE, "do not fit", () -> queue.enqueueCopy(counting, digits, 0, 0, 8));
        assertRefused(
                INVALID_VALUE, "do not fit", () -> queue.enqueueMap(counting, true, MapAccess.READ, Long.MAX_VALUE, 4));
        Window far = new Window(new Size3(0, 1L << 62, 0), 16, 0);
        assertRefused(
                INVALID_VALUE,
                "does not fit",
                () -> queue.enqueueReadRect(counting, true, far, Window.PACKED, Size3.ONE, host));
    }

    @Test
    void shouldRefuseABadPattern() {
        assertRefused(
                INVALID_VALUE, "not 3", () -> queue.enqueueFill(counting, MemorySegment.ofArray(new byte[3]), 0, 6));
        assertRefused(
                INVALID_VALUE, "multiples", () -> queue.enqueueFill(counting, MemorySegment.ofArray(new int[1]), 2, 4));
    }

    @Test
    void shouldRefuseAnOverlapEvenBetweenSubBuffers() {
        assertRefused(MEM_COPY_OVERLAP, "overlap", () -> queue.enqueueCopy(counting, counting, 0, 7, 8));
        Buffer upper = counting.createSubBuffer(128, 128);
        assertRefused(MEM_COPY_OVERLAP, "overlap", () -> queue.enqueueCopy(counting, upper, 124, 0, 8));
    }

    @Test
    void shouldRefuseABufferOfAnotherContext() {
        Buffer foreign = device.createContext().createBuffer(4);
        assertRefused(ErrorCode.INVALID_CONTEXT, "another context", () -> firstInt(foreign));
    }
}

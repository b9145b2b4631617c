package org.cruller.runtime;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.cruller.runtime.ErrorCode.INVALID_BUFFER_SIZE;
import static org.cruller.runtime.ErrorCode.INVALID_HOST_PTR;
import static org.cruller.runtime.ErrorCode.INVALID_VALUE;
import static org.cruller.runtime.MemoryFlag.COPY_HOST_PTR;
import static org.cruller.runtime.MemoryFlag.HOST_READ_ONLY;
import static org.cruller.runtime.MemoryFlag.READ_ONLY;
import static org.cruller.runtime.MemoryFlag.USE_HOST_PTR;
import static org.cruller.runtime.MemoryFlag.WRITE_ONLY;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BufferTest extends OnFakeDevice {
    @ParameterizedTest
    @ValueSource(longs = {0, -1, (1L << 28) + 1})
    void shouldRefuseABadSize(long size) {
        assertRefused(INVALID_BUFFER_SIZE, "not " + Long.toUnsignedString(size), () -> context.createBuffer(size));
    }

    @Test
    void shouldRefuseBadFlags() {
        assertRefused(INVALID_VALUE, "contradict", () -> context.createBuffer(4, READ_ONLY, WRITE_ONLY));
        assertRefused(INVALID_VALUE, "contradict", () -> context.createBuffer(new int[1], USE_HOST_PTR));
        assertRefused(INVALID_VALUE, "0x40", () -> MemoryFlag.fromBits(0x41));
        assertRefused(INVALID_VALUE, "0x5", () -> MapAccess.fromBits(5));
    }

    @Test
    void shouldRefuseHostMemoryThatDoesNotSuitTheFlags() {
        MemorySegment heap = MemorySegment.ofArray(new int[1]);
        assertRefused(INVALID_HOST_PTR, "need host memory", () -> context.createBuffer(4, COPY_HOST_PTR));
        assertRefused(INVALID_HOST_PTR, "without", () -> context.createBuffer(Set.of(), 4, heap));
        assertRefused(INVALID_HOST_PTR, "4 bytes, not 8", () -> context.createBuffer(Set.of(COPY_HOST_PTR), 8, heap));
        assertRefused(INVALID_HOST_PTR, "native", () -> context.createBuffer(Set.of(USE_HOST_PTR), 4, heap));
    }

    @Test
    void shouldWorkInTheHostsOwnMemory() {
        MemorySegment host = Arena.ofAuto().allocate(256);
        Buffer part = context.createBuffer(Set.of(USE_HOST_PTR), 256, host).createSubBuffer(128, 8);
        queue.enqueue(step.setArguments(part, 7), ONE);
        Mapping mapping = queue.enqueueMap(part, true, MapAccess.READ, 0, 4);
        assertThat(mapping.bytes().address()).isEqualTo(host.address() + 128);
        assertThat(host.get(JAVA_INT, 128)).isEqualTo(7);
    }

    @Test
    void shouldCountMappings() {
        append(queue, 3);
        Mapping mapping = queue.enqueueMap(digits, true, MapAccess.READ_WRITE, 0, 4);
        assertThat(mapping.bytes().get(JAVA_INT, 0)).isEqualTo(3);
        assertThat(digits.mapCount()).isEqualTo(1);
        mapping.bytes().set(JAVA_INT, 0, 9);
        queue.enqueueUnmap(mapping);
        assertThat(digits.mapCount()).isZero();
        assertThat(firstInt(digits)).isEqualTo(9);
        assertRefused(INVALID_VALUE, "no mapping", () -> queue.enqueueUnmap(mapping));
    }

    @Test
    void shouldLetASubBufferInheritAndNarrowItsAccess() {
        Buffer whole = context.createBuffer(new int[64], READ_ONLY);
        assertThat(whole.createSubBuffer(0, 4, HOST_READ_ONLY).flags())
                .containsExactly(READ_ONLY, COPY_HOST_PTR, HOST_READ_ONLY);
        assertRefused(INVALID_VALUE, "cannot have", () -> whole.createSubBuffer(0, 4, WRITE_ONLY));
        assertRefused(INVALID_VALUE, "cannot have", () -> whole.createSubBuffer(0, 4, COPY_HOST_PTR));
    }

    @Test
    void shouldRefuseABadSubBuffer() {
        Buffer whole = context.createBuffer(256);
        assertRefused(INVALID_BUFFER_SIZE, "empty", () -> whole.createSubBuffer(0, 0));
        assertRefused(INVALID_VALUE, "do not fit", () -> whole.createSubBuffer(128, 129));
        assertRefused(INVALID_VALUE, "do not fit", () -> whole.createSubBuffer(128, Long.MAX_VALUE));
        assertRefused(ErrorCode.MISALIGNED_SUB_BUFFER_OFFSET, "not at 4", () -> whole.createSubBuffer(4, 4));
        assertRefused(
                ErrorCode.INVALID_MEM_OBJECT,
                "cannot have sub-buffers",
                () -> whole.createSubBuffer(0, 8).createSubBuffer(0, 4));
    }

    @Test
    void shouldKeepTheHostToItsDeclaredAccess() {
        Buffer readable = context.createBuffer(4, HOST_READ_ONLY);
        Buffer hidden = context.createBuffer(4, MemoryFlag.HOST_NO_ACCESS);
        ErrorCode code = ErrorCode.INVALID_OPERATION;
        assertRefused(code, "may not write", () -> queue.write(readable, new int[1]));
        assertRefused(code, "may not write", () -> queue.enqueueMap(readable, true, MapAccess.WRITE, 0, 4));
        assertRefused(code, "may not read", () -> firstInt(hidden));
    }
}

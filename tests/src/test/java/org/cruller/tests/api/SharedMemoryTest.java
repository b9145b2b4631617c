package org.cruller.tests.api;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.cruller.runtime.Buffer;
import org.cruller.runtime.Kernel;
import org.cruller.runtime.MapAccess;
import org.cruller.runtime.MemoryFlag;
import org.cruller.runtime.NdRange;
import org.cruller.runtime.SharedCommands;
import org.cruller.runtime.UserEvent;
import org.junit.jupiter.api.Test;

class SharedMemoryTest extends OnEmulator {
    private static final String FOLLOW = """
            kernel void follow(global ulong *link, int at) { link[1] = ((global int *) link[0])[at]; }
            """;

    private final Buffer links = context.createSharedBuffer(64);
    private final Buffer values = context.createSharedBuffer(100);

    @Test
    void shouldFollowStoredPointersOnlyIntoNamedBuffers() {
        links.sharedBytes().set(JAVA_LONG, 16, values.sharedAddress() + 8);
        MemorySegment.ofAddress(values.sharedAddress()).reinterpret(104).set(JAVA_INT, 100, 2);
        values.sharedBytes().set(JAVA_INT, 96, 1);
        values.sharedBytes().set(JAVA_INT, 12, 77);
        Kernel follow = kernel(FOLLOW);
        follow.setPointer(0, links.sharedAddress() + 16);

        assertThat(follow(follow, 1)).isZero();
        follow.setReachable(List.of(values));
        assertThat(follow(follow, 1)).isEqualTo(77);
        assertThat(follow(follow.copy(), 1)).isEqualTo(77);
        assertThat(follow(follow, 22)).isEqualTo(1);
        assertThat(follow(follow, 23)).isZero();
        values.close();
        assertThat(follow(follow, 1)).isZero();
    }

    @Test
    void shouldReachAllOfANamedAllocationThatAnArgumentIsPartOf() {
        links.sharedBytes().fill((byte) 0).set(JAVA_LONG, 16, links.sharedAddress());
        links.sharedBytes().set(JAVA_INT, 60, 77);
        Buffer part = context.createBuffer(
                Set.of(MemoryFlag.USE_HOST_PTR), 16, links.sharedBytes().asSlice(16));
        Kernel follow = kernel(FOLLOW).setArguments(part, 0);

        assertThat(follow(follow, 15)).isZero();
        follow.setReachable(List.of(links));
        assertThat(follow(follow, 15)).isEqualTo(77);
        assertThat(follow(follow, 16)).isZero();
    }

    @Test
    void shouldWalkAListOfManyBuffers() {
        List<Buffer> nodes = new ArrayList<>();
        long next = 0;
        for (int i = 0; i < 1000; i++) {
            nodes.add(context.createSharedBuffer(8));
            nodes.getLast().sharedBytes().set(JAVA_LONG, 0, next);
            next = nodes.getLast().sharedAddress();
        }
        links.sharedBytes().fill((byte) 0).set(JAVA_LONG, 0, next);
        Kernel walk =
                kernel("kernel void walk(global ulong *p) { for (ulong n = *p; n; n = *(global ulong *) n) p[1]++; }");
        walk.setArguments(links).setReachable(nodes);

        queue.enqueue(walk, NdRange.of(1)).await();

        assertThat(links.sharedBytes().get(JAVA_LONG, 8)).isEqualTo(1000);
    }

    @Test
    void shouldGiveABufferOverSharedMemoryTheSameAddresses() {
        Buffer over = context.createBuffer(
                Set.of(MemoryFlag.USE_HOST_PTR), 16, links.sharedBytes().asSlice(32));

        queue.enqueue(
                        kernel("kernel void self(global ulong *p) { *p = (ulong) p; }")
                                .setArguments(over.createSubBuffer(0, 8)),
                        NdRange.of(1))
                .await();

        assertThat(links.sharedBytes().get(JAVA_LONG, 32)).isEqualTo(links.sharedAddress() + 32);
    }

    @Test
    void shouldFillCopyAndFreeInOrder() {
        int[] copy = new int[3];
        UserEvent gate = context.createUserEvent();
        SharedCommands commands = queue.shared();
        commands.enqueueFill(values.sharedAddress(), 100, MemorySegment.ofArray(new int[] {4}), gate);
        commands.enqueueFill(values.sharedAddress() + 8, 4, MemorySegment.ofArray(new int[] {5}));
        commands.enqueueCopy(false, values.sharedBytes().asSlice(4, 12), MemorySegment.ofArray(copy));
        commands.enqueueFree(values::close);

        gate.complete();
        queue.finish();

        assertThat(copy).containsExactly(4, 5, 4);
        assertThat(values.isDestroyed()).isTrue();
    }

    @Test
    void shouldThrowAndNotCrashWhenFreedMemoryIsUsed() {
        Buffer large = context.createBuffer(100 << 20);
        MemorySegment mapped =
                queue.enqueueMap(large, true, MapAccess.READ, 0, 64).bytes();
        MemorySegment shared = values.sharedBytes();

        large.close();
        assertThatThrownBy(() -> mapped.get(JAVA_INT, 0)).isInstanceOf(IllegalStateException.class);
        device.close();
        assertThatThrownBy(() -> shared.get(JAVA_INT, 0)).isInstanceOf(IllegalStateException.class);
    }

    private long follow(Kernel follow, int at) {
        queue.enqueue(follow.setArgument(1, at), NdRange.of(1)).await();
        return links.sharedBytes().get(JAVA_LONG, 24);
    }
}

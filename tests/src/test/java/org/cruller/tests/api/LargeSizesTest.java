package org.cruller.tests.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.lang.foreign.MemorySegment;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.cruller.runtime.Buffer;
import org.cruller.runtime.Kernel;
import org.cruller.runtime.NdRange;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Sizes, offsets and ids that 32 bits cannot hold. */
class LargeSizesTest extends OnEmulator {
    private static final long GIB = 1L << 30;

    @Test
    void shouldGiveAFullGroupTheMostPrivateMemory() {
        Buffer buffer = context.createBuffer(1024 * Integer.BYTES);
        queue.write(buffer, new int[1024]);
        Kernel kernel = kernel("""
                kernel void k(global int *p) {
                  int own[1 << 18], i = get_global_id(0);
                  own[(1 << 18) - 1 - p[i]] = i;
                  barrier(CLK_GLOBAL_MEM_FENCE);
                  p[i] = own[(1 << 18) - 1 + p[i]];
                }""");

        queue.enqueue(kernel.setArguments(buffer), NdRange.of(1024).withLocal(1024));

        assertThat(ints(buffer)).isEqualTo(IntStream.range(0, 1024).toArray());
    }

    @Tag("long")
    @ParameterizedTest
    @CsvSource({"4294968320, 1", "65536, 65537"})
    void shouldRunMoreThan2To32WorkItems(long width, long height) {
        long items = width * height;
        Buffer totals = context.createBuffer(2 * Long.BYTES);
        queue.write(totals, new long[2]);
        Kernel kernel = kernel("""
                kernel void k(global ulong *totals) {
                  ulong i = get_global_id(1) * get_global_size(0) + get_global_id(0);
                  if (i % (1 << 24) == 1023) { atom_inc(totals); atom_add(totals + 1, i); }
                }""");

        queue.enqueue(kernel.setArguments(totals), NdRange.of(width, height));

        long[] found = new long[2];
        queue.read(totals, found);
        long[] ids =
                LongStream.iterate(1023, i -> i < items, i -> i + (1 << 24)).toArray();
        assertThat(found).containsExactly(ids.length, LongStream.of(ids).sum());
    }

    @Tag("long")
    @Test
    void shouldReachEveryPartOfABufferOfMoreThan4GiB() {
        long bytes = 4 * GIB + 4096;
        assumeTrue(device.limits().maxAllocationBytes() >= bytes, "The machine has too little memory");
        Buffer buffer = context.createBuffer(bytes);
        queue.enqueueFill(buffer, MemorySegment.ofArray(new byte[] {7}), 0, bytes);

        // A work-item for each byte, and some more that must be stopped at the end.
        Kernel add = kernel("kernel void k(global uchar *p) { size_t i = get_global_id(0); p[i] += i >> 30; }");
        queue.enqueue(add.setArguments(buffer), NdRange.of(bytes + 256));
        queue.enqueueCopy(buffer, buffer, 3 * GIB, 4 * GIB + 8, 1);
        Buffer tail = buffer.createSubBuffer(Set.of(), 4 * GIB, 4096);
        queue.enqueue(kernel("kernel void k(global uchar *p) { p[16] = 99; }").setArguments(tail), NdRange.of(1));
        Buffer places = context.createBuffer(7 * Long.BYTES);
        queue.write(places, new long[] {0, 2 * GIB, 4 * GIB - 1, 4 * GIB + 8, 4 * GIB + 16, bytes - 1, bytes});
        Kernel gather =
                kernel("kernel void k(global uchar *p, global long *at) { at += get_global_id(0); *at = p[*at]; }");
        queue.enqueue(gather.setArguments(buffer, places), NdRange.of(7));

        long[] gathered = new long[7];
        queue.read(places, gathered);
        assertThat(gathered).containsExactly(7, 9, 10, 10, 99, 11, 0);
        byte[] seam = new byte[2];
        queue.enqueueRead(buffer, true, 4 * GIB - 1, MemorySegment.ofArray(seam));
        assertThat(seam).containsExactly(10, 11);
    }
}

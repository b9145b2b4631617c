package org.cruller.intel;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;

class BufferCacheTest {
    private final BufferCache cache = new BufferCache();

    @Property(seed = "9", tries = 300)
    void shouldWasteAtMostAQuarterAndFindTheObjectAgain(
            @ForAll @LongRange(min = 1, max = BufferCache.MAX_OBJECT_BYTES) long size) {
        BufferObject object = new BufferObject(1, BufferCache.roundUp(size), null);
        cache.offer(object);

        assertThat(object.size).isBetween(size, size + Math.max(4095, size / 4));
        assertThat(cache.take(object.size + 1)).isNull();
        assertThat(cache.take(size)).isSameAs(object);
    }

    @Test
    void shouldEvictTheOldestFirst() {
        BufferObject old = new BufferObject(1, 1 << 20, null);
        cache.offer(old);
        cache.offer(new BufferObject(2, 4096, null));

        assertThat(cache.evictAbove(1 << 20)).isSameAs(old);
        assertThat(cache.evictAbove(1 << 20)).isNull();
    }
}

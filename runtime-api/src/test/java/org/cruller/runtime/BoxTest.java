package org.cruller.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.cruller.backend.abi.Size3;

class BoxTest {
    @Property(seed = "1", tries = 2000)
    void shouldAgreeWithASetOfBytes(@ForAll("boxes") Box one, @ForAll("boxes") Box other) {
        BitSet bytes = bytesOf(one);
        assertThat(one.overlaps(other)).isEqualTo(bytes.intersects(bytesOf(other)));
        assertThat(one.end()).isEqualTo(bytes.length());
        assertThat(one.isContiguous()).isEqualTo(bytes.nextClearBit((int) one.start()) == bytes.length());
    }

    @Provide
    Arbitrary<Box> boxes() {
        return Arbitraries.longs().between(0, 4).array(long[].class).ofSize(7).map(n -> {
            Size3 region = new Size3(1 + n[0], 1 + n[1], 1 + n[2]);
            long rowPitch = region.x() + 3 * n[3];
            return Box.of(new Window(new Size3(n[5], n[6], 0), rowPitch, rowPitch * (region.y() + n[4])), region, 9999);
        });
    }

    private static BitSet bytesOf(Box box) {
        BitSet bytes = new BitSet();
        for (long z = 0; z < box.region().z(); z++) {
            for (long y = 0; y < box.region().y(); y++) {
                int start = (int) (box.start() + y * box.rowPitch() + z * box.slicePitch());
                bytes.set(start, start + (int) box.region().x());
            }
        }
        return bytes;
    }
}

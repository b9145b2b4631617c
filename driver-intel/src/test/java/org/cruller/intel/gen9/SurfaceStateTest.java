package org.cruller.intel.gen9;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.cruller.backend.abi.ImageFormats;
import org.cruller.runtime.driver.ImageSurface;
import org.cruller.runtime.driver.Tiling;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class SurfaceStateTest {
    private final int[] dwords = new int[SurfaceState.DWORDS];

    @Property(seed = "9", tries = 300)
    void shouldKeepABuffersExactSize(@ForAll @LongRange(min = 1, max = 1L << 46) long size) {
        SurfaceState.writeBuffer(dwords, 0x8000_1234_5671L, size);

        assertThat(SurfaceState.bufferBytes(dwords)).isEqualTo(size);
        assertThat(SurfaceState.address(dwords)).isEqualTo(0x8000_1234_5671L);
    }

    @Test
    void shouldSplitARawBuffersSizeOverWidthHeightAndDepth() {
        SurfaceState.writeBuffer(dwords, 0, (3 << 21 | 2 << 7 | 1) + 1);

        assertThat(dwords).startsWith(0x87fd4000, 0, 2 << 16 | 1, 3 << 21);
    }

    @ParameterizedTest
    @EnumSource(Tiling.class)
    void shouldDescribeEveryFormatThatKernelsCanUse(Tiling tiling) {
        for (ImageFormats.Format format : ImageFormats.ALL) {
            ImageSurface image = new ImageSurface(31, 7, 512, format.order(), format.type(), tiling);
            SurfaceState.writeImage(dwords, 0, image);

            assertThat(SurfaceState.image(dwords)).isEqualTo(image);
            assertThat(SurfaceFormat.of(format.order(), format.type()).pixelBytes())
                    .isEqualTo(format.bytesPerPixel());
        }
    }

    @ParameterizedTest
    @CsvSource({"LINEAR, 4620", "X, 8192", "Y, 16384"})
    void shouldSpanWholeTiles(Tiling tiling, long bytes) {
        ImageSurface image = new ImageSurface(3, 10, 512, ImageFormats.RGBA, ImageFormats.UNORM_INT8, tiling);

        assertThat(SurfaceState.imageBytes(image)).isEqualTo(bytes);
    }
}

package org.cruller.intel.gen9;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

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
    @CsvSource({
        "IMAGE1D_BUFFER, 100000000, 1, 1, 0, 1, 400000000",
        "IMAGE1D, 5, 1, 1, 20, 1, 20",
        "IMAGE1D_ARRAY, 5, 1, 3, 32, 1, 84",
        "IMAGE2D_ARRAY, 5, 2, 1, 20, 4, 40",
        "IMAGE3D, 16384, 16384, 2048, 65536, 16384, 2199023255552"
    })
    void shouldDescribeEveryKindOfImage(
            ImageSurface.Kind kind, int width, int height, int depth, int pitch, int sliceRows, long bytes) {
        ImageSurface image = new ImageSurface(
                kind, width, height, depth, pitch, sliceRows, ImageFormats.R, ImageFormats.FLOAT, Tiling.LINEAR);
        SurfaceState.writeImage(dwords, 0, image);

        assertThat(SurfaceState.isImage(dwords)).isTrue();
        assertThat(SurfaceState.image(dwords)).isEqualTo(image);
        assertThat(SurfaceState.imageBytes(image)).isEqualTo(bytes);
    }

    @ParameterizedTest
    @CsvSource({"0x1, levels of detail", "0x10, levels of detail", "0x200000, inside a tile"})
    void shouldRefuseAnImageWhosePixelsItWouldMisplace(int fifthDword, String reason) {
        SurfaceState.writeImage(dwords, 0, new ImageSurface(8, 8, 512, ImageFormats.R, ImageFormats.FLOAT, Tiling.Y));
        dwords[5] = fifthDword;

        assertThatIllegalArgumentException()
                .isThrownBy(() -> SurfaceState.image(dwords))
                .withMessageContaining(reason);
    }

    @ParameterizedTest
    @CsvSource({"LINEAR, 4620", "X, 8192", "Y, 16384"})
    void shouldSpanWholeTiles(Tiling tiling, long bytes) {
        ImageSurface image = new ImageSurface(3, 10, 512, ImageFormats.RGBA, ImageFormats.UNORM_INT8, tiling);

        assertThat(SurfaceState.imageBytes(image)).isEqualTo(bytes);
    }
}

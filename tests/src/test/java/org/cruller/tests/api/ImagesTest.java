package org.cruller.tests.api;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.cruller.backend.abi.ImageFormats;
import org.cruller.backend.abi.Size3;
import org.cruller.runtime.Buffer;
import org.cruller.runtime.CommandQueue;
import org.cruller.runtime.Context;
import org.cruller.runtime.Device;
import org.cruller.runtime.Image;
import org.cruller.runtime.ImageFormat;
import org.cruller.runtime.ImageShape;
import org.cruller.runtime.Kernel;
import org.cruller.runtime.MapAccess;
import org.cruller.runtime.Mapping;
import org.cruller.runtime.MemoryFlag;
import org.cruller.runtime.NdRange;
import org.cruller.runtime.Window;
import org.cruller.runtime.driver.Tiling;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ImagesTest extends OnEmulator {
    private static final ImageFormat INTS = new ImageFormat(ImageFormats.R, ImageFormats.SIGNED_INT32);

    /** Each kernel is named for a type of image, and appends a pixel's coordinates to it as two digits each. */
    private static final String STAMPS = """
            #define STAMP(name, type, axes) kernel void name(read_write type image) { \\
              int4 at = (int4)(get_global_id(0), get_global_id(1), get_global_id(2), 0); \\
              int stamp = at.z * 10000 + at.y * 100 + at.x; \\
              write_imagei(image, at.axes, read_imagei(image, at.axes) * 1000000 + stamp); }
            STAMP(IMAGE1D, image1d_t, x)
            STAMP(IMAGE1D_BUFFER, image1d_buffer_t, x)
            STAMP(IMAGE1D_ARRAY, image1d_array_t, xy)
            STAMP(IMAGE2D, image2d_t, xy)
            STAMP(IMAGE2D_ARRAY, image2d_array_t, xyzw)
            STAMP(IMAGE3D, image3d_t, xyzw)
            """;

    @Test
    void shouldReadAndWriteEveryKindOfImage() {
        for (ImageShape shape : List.of(
                ImageShape.of1D(7),
                ImageShape.of1DArray(7, 3),
                ImageShape.of2D(7, 3),
                ImageShape.of2DArray(7, 3, 2),
                ImageShape.of3D(7, 3, 2))) {
            Image image = context.createImage(Set.of(), INTS, shape, null);
            queue.enqueueFillImage(image, color(9), Size3.ZERO, image.extent());
            stamp(queue, image, Size3.ZERO, image.extent());

            assertThat(pixels(queue, image)).as("%s", shape).isEqualTo(stamped(9, image.extent()));
        }
    }

    @Test
    void shouldShareABuffersMemory() {
        Buffer whole = context.createBuffer(IntStream.range(0, 38).toArray());
        Buffer part = whole.createSubBuffer(128, 24);
        Image line = context.createImageOver(whole, Set.of(), INTS, ImageShape.of1DBuffer(2));
        Image square = context.createImageOver(
                part, Set.of(), INTS, ImageShape.of2D(2, 2).withPitches(12, 0));
        part.close();

        stamp(queue, line, Size3.ZERO, line.extent());
        stamp(queue, square, Size3.ZERO, square.extent());

        assertThat(ints(whole))
                .startsWith(0, 1_000_001, 2)
                .endsWith(31, 32_000_000, 33_000_001, 34, 35_000_100, 36_000_101, 37);
    }

    @Test
    void shouldSeeAnImageOfRedsAsDepths() {
        Image reds = context.createImage(
                Set.of(MemoryFlag.COPY_HOST_PTR),
                new ImageFormat(ImageFormats.R, ImageFormats.FLOAT),
                ImageShape.of2D(2, 1),
                MemorySegment.ofArray(new float[] {1, 2}));
        ImageFormat depth = new ImageFormat(ImageFormats.DEPTH, ImageFormats.FLOAT);
        Image from = context.createImageOver(reds, Set.of(), depth, ImageShape.of2D(2, 1));
        Image to = context.createImage(Set.of(), depth, ImageShape.of2DArray(1, 1, 2), null);
        Kernel blend = kernel("""
                kernel void blend(read_only image2d_depth_t from, write_only image2d_array_depth_t to) {
                  const sampler_t linear = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_LINEAR;
                  write_imagef(to, (int4)0, read_imagef(from, linear, (float2)(0.75f, 0.5f)));
                  write_imagef(to, (int4)(0, 0, 1, 0), get_image_channel_order(from) == CLK_DEPTH);
                }
                """);

        queue.enqueueTask(blend.setArguments(from, to));

        assertThat(pixels(queue, to)).containsExactly(Float.floatToIntBits(1.25f), Float.floatToIntBits(1));
    }

    /** The device follows slices of 4 rows in place, and keeps a copy for those of 3. */
    @ParameterizedTest
    @CsvSource({"3", "4"})
    void shouldMapInTheHostsOwnMemoryWithItsPitches(int sliceRows) {
        MemorySegment host = Arena.ofAuto().allocate(JAVA_INT, 2L * sliceRows * 3);
        ImageShape shape = ImageShape.of3D(2, 2, 2).withPitches(12, 12L * sliceRows);
        Image image = context.createImage(Set.of(MemoryFlag.USE_HOST_PTR), INTS, shape, host);
        long last = 12L * sliceRows + 12 + 4;
        stamp(queue, image, Size3.ZERO, image.extent());

        Mapping mapping = queue.enqueueMapImage(image, true, MapAccess.READ_WRITE, Size3.ONE, Size3.ONE);
        assertThat(mapping.bytes().address()).isEqualTo(host.address() + last);
        assertThat(List.of(mapping.rowPitch(), mapping.slicePitch())).containsExactly(12L, 12L * sliceRows);
        assertThat(host.get(JAVA_INT, last)).isEqualTo(10101);
        host.set(JAVA_INT, last, -1);
        queue.enqueueUnmap(mapping);

        assertThat(pixels(queue, image)).containsExactly(0, 1, 100, 101, 10000, 10001, 10100, -1);
    }

    @ParameterizedTest
    @CsvSource({"1, X", "2, Y"})
    void shouldHideTilesFromTheHost(String variable, Tiling tiling) {
        try (Device tiled = open("OCL_TILING", variable)) {
            Context own = tiled.createContext();
            CommandQueue on = own.createQueue();
            ImageShape shape = ImageShape.of3D(135, 19, 3);
            Image image = own.createImage(Set.of(), INTS, shape, null);
            Image copy = own.createImage(Set.of(), INTS, shape, null);
            Size3 extent = image.extent();
            on.enqueueFillImage(image, color(5), Size3.ZERO, extent);
            stamp(on, image, Size3.ZERO, extent);
            on.enqueueCopyImage(image, copy, Size3.ZERO, Size3.ZERO, extent);
            on.enqueueCopyImage(image, copy, new Size3(127, 18, 2), new Size3(2, 0, 0), new Size3(3, 1, 1));
            Mapping mapping = on.enqueueMapImage(copy, true, MapAccess.WRITE, Size3.ZERO, new Size3(2, 2, 2));
            mapping.bytes().set(JAVA_INT, mapping.slicePitch() + mapping.rowPitch(), -1);
            on.enqueueUnmap(mapping);

            int[] expected = stamped(5, extent);
            System.arraycopy(expected, expected.length - 8, expected, 2, 3);
            expected[135 * 19 + 135] = -1;
            assertThat(image.tiling()).isEqualTo(tiling);
            assertThat(pixels(on, copy)).isEqualTo(expected);
        }
    }

    @Test
    void shouldRefuseAnUnknownTilingAndAnImageOfAnotherType() {
        try (Device tiled = open("OCL_TILING", "Z")) {
            assertThatThrownBy(() -> tiled.createContext().createImage(Set.of(), INTS, ImageShape.of2D(1, 1), null))
                    .hasMessageContaining("OCL_TILING is 'Z'");
        }
        Image line = context.createImage(Set.of(), INTS, ImageShape.of1D(1), null);
        assertThatThrownBy(() -> stamper(context, "IMAGE3D").setArguments(line))
                .hasMessageContaining("(image3d_t image) cannot take an IMAGE1D");
    }

    /** Touches a few pages only. */
    @Test
    void shouldReachPixelsPast4GiB() {
        assumeTrue(device.limits().maxAllocationBytes() >= 5L << 30);
        Image image = context.createImage(Set.of(), INTS, ImageShape.of3D(16384, 16384, 5), null);
        Size3 origin = new Size3(0, 1, 4);
        Size3 region = new Size3(2, 1, 1);
        queue.enqueueFillImage(image, color(3), origin, region);
        stamp(queue, image, origin, region);

        int[] pixels = new int[2];
        queue.enqueueReadImage(image, true, origin, region, Window.PACKED, MemorySegment.ofArray(pixels));
        assertThat(pixels).containsExactly(3_040_100, 3_040_101);
    }

    private static Kernel stamper(Context in, String type) {
        return in.buildProgram(STAMPS, "-cl-std=CL3.0").createKernel(type);
    }

    private static void stamp(CommandQueue on, Image image, Size3 origin, Size3 region) {
        on.enqueue(
                stamper(on.context(), image.type().name()).setArguments(image),
                NdRange.of(region.x(), region.y(), region.z()).withOffset(origin.x(), origin.y(), origin.z()));
    }

    private static int[] stamped(int before, Size3 extent) {
        int width = (int) extent.x();
        int height = (int) extent.y();
        return IntStream.range(0, (int) extent.volume())
                .map(i -> before * 1_000_000 + i / width / height * 10000 + i / width % height * 100 + i % width)
                .toArray();
    }

    private static MemorySegment color(int red) {
        return MemorySegment.ofArray(new int[] {red, 0, 0, 0});
    }

    private static int[] pixels(CommandQueue on, Image image) {
        int[] pixels = new int[(int) image.extent().volume()];
        on.enqueueReadImage(image, true, Size3.ZERO, image.extent(), Window.PACKED, MemorySegment.ofArray(pixels));
        return pixels;
    }
}

package org.cruller.runtime;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.foreign.MemorySegment;
import java.util.Set;
import java.util.stream.IntStream;
import org.cruller.backend.abi.ImageFormats;
import org.cruller.backend.abi.Size3;
import org.junit.jupiter.api.Test;

class ImageTest extends OnFakeDevice {
    private static final ImageFormat INTS = new ImageFormat(ImageFormats.R, ImageFormats.SIGNED_INT32);

    /** Three by three, from rows of four: 0 1 2, 4 5 6, 8 9 10. */
    private final Image image = context.createImage(
            Set.of(MemoryFlag.COPY_HOST_PTR),
            INTS,
            ImageShape.of2D(3, 3).withPitches(16, 0),
            MemorySegment.ofArray(IntStream.range(0, 11).toArray()));

    @Test
    void shouldMovePixelsBetweenHostImagesAndBuffers() {
        Size3 square = new Size3(2, 2, 1);
        Image other = create(INTS, ImageShape.of2D(2, 2));
        Buffer buffer = context.createBuffer(20);
        queue.enqueueCopyImage(image, other, new Size3(1, 1, 0), Size3.ZERO, square);
        queue.enqueueWriteImage(
                other, true, Size3.ZERO, Size3.ONE, Window.PACKED, MemorySegment.ofArray(new int[] {-1}));
        queue.enqueueCopyImageToBuffer(other, buffer, Size3.ZERO, square, 4);
        queue.enqueueCopyBufferToImage(buffer, image, 4, Size3.ZERO, square);
        assertThat(pixels(image)).containsExactly(-1, 6, 2, 9, 10, 6, 8, 9, 10);
    }

    @Test
    void shouldMapWithTheImagesOwnPitch() {
        Mapping mapping = queue.enqueueMapImage(image, true, MapAccess.READ, new Size3(1, 1, 0), new Size3(1, 2, 1));
        assertThat(mapping.bytes().get(JAVA_INT, 0)).isEqualTo(5);
        assertThat(mapping.bytes().get(JAVA_INT, mapping.rowPitch())).isEqualTo(9);
    }

    @Test
    void shouldConvertAFillsColor() {
        Image colored = create(new ImageFormat(ImageFormats.BGRA, ImageFormats.UNORM_INT8), ImageShape.of2D(1, 1));
        queue.enqueueFillImage(colored, MemorySegment.ofArray(new float[] {2, 0.5f, -1, 0.2f}), Size3.ZERO, Size3.ONE);
        assertThat(pixels(colored)).containsExactly(0x33ff8000);
    }

    @Test
    void shouldFillEveryFormatThatItLists() {
        assertThat(context.imageFormats(Set.of(), MemoryType.IMAGE2D))
                .isNotEmpty()
                .allSatisfy(format -> assertThat(
                                FillColor.encode(MemorySegment.ofArray(new byte[format.colorBytes()]), format))
                        .isEqualTo(new byte[format.pixelBytes()]));
    }

    @Test
    void shouldRefuseABadImage() {
        ImageShape pixel = ImageShape.of2D(1, 1);
        assertRefused(ErrorCode.INVALID_IMAGE_SIZE, "not (4097, 1, 1)", () -> create(INTS, ImageShape.of2D(4097, 1)));
        assertRefused(ErrorCode.INVALID_IMAGE_SIZE, "not (1, 0, 1)", () -> create(INTS, ImageShape.of2D(1, 0)));
        assertRefused(
                ErrorCode.INVALID_IMAGE_DESCRIPTOR,
                "row pitch",
                () -> create(INTS, ImageShape.of2D(1, 1).withPitches(4, 0)));
        assertRefused(ErrorCode.INVALID_IMAGE_FORMAT_DESCRIPTOR, "0x1", () -> create(new ImageFormat(1, 2), pixel));
        ImageFormat wideBgra = new ImageFormat(ImageFormats.BGRA, ImageFormats.FLOAT);
        assertRefused(ErrorCode.INVALID_IMAGE_FORMAT_DESCRIPTOR, "OpenCL has no", () -> create(wideBgra, pixel));
        ImageFormat depths = new ImageFormat(ImageFormats.DEPTH, ImageFormats.FLOAT);
        assertRefused(ErrorCode.IMAGE_FORMAT_NOT_SUPPORTED, "depths", () -> create(depths, ImageShape.of3D(1, 1, 1)));
        assertRefused(
                ErrorCode.INVALID_IMAGE_SIZE, "(4096, 2048, 1)", () -> create(INTS, ImageShape.of1DArray(1, 2049)));
        assertRefused(
                ErrorCode.INVALID_IMAGE_DESCRIPTOR, "needs a buffer", () -> create(INTS, ImageShape.of1DBuffer(1)));
        assertRefused(
                ErrorCode.MEM_OBJECT_ALLOCATION_FAILURE, "larger", () -> create(INTS, ImageShape.of3D(4096, 4096, 5)));
    }

    @Test
    void shouldRefuseAnImageThatCannotShareMemory() {
        Buffer buffer = context.createBuffer(16, MemoryFlag.READ_ONLY);
        ImageFormat floats = new ImageFormat(ImageFormats.R, ImageFormats.FLOAT);
        ErrorCode descriptor = ErrorCode.INVALID_IMAGE_DESCRIPTOR;
        assertRefused(descriptor, "20 bytes does not fit", () -> over(buffer, INTS, ImageShape.of1DBuffer(5)));
        assertRefused(descriptor, "cannot share", () -> over(buffer, INTS, ImageShape.of3D(1, 1, 1)));
        assertRefused(
                descriptor,
                "multiple of 4",
                () -> over(buffer, INTS, ImageShape.of2D(1, 2).withPitches(6, 0)));
        assertRefused(descriptor, "one of (3, 3, 1)", () -> over(image, INTS, ImageShape.of2D(3, 2)));
        assertRefused(
                ErrorCode.INVALID_IMAGE_FORMAT_DESCRIPTOR,
                "cannot share",
                () -> over(image, floats, ImageShape.of2D(3, 3)));
        assertRefused(
                ErrorCode.INVALID_VALUE,
                "READ_ONLY",
                () -> context.createImageOver(buffer, Set.of(MemoryFlag.WRITE_ONLY), INTS, ImageShape.of1DBuffer(1)));
    }

    @Test
    void shouldEncodeAnSrgbFillButNotItsAlpha() {
        Image colored = create(new ImageFormat(ImageFormats.SRGBA, ImageFormats.UNORM_INT8), ImageShape.of1D(1));
        queue.enqueueFillImage(colored, MemorySegment.ofArray(new float[] {0.5f, 0, 1, 0.2f}), Size3.ZERO, Size3.ONE);
        assertThat(pixels(colored)).containsExactly(0x33ff00bc);
    }

    @Test
    void shouldRefuseABadCopy() {
        Image floats = create(new ImageFormat(ImageFormats.R, ImageFormats.FLOAT), ImageShape.of2D(3, 3));
        assertRefused(
                ErrorCode.IMAGE_FORMAT_MISMATCH,
                "cannot turn",
                () -> queue.enqueueCopyImage(image, floats, Size3.ZERO, Size3.ZERO, Size3.ONE));
        assertRefused(
                ErrorCode.INVALID_VALUE,
                "not a part of an image of (3, 3, 1)",
                () -> queue.enqueueCopyImage(image, image, Size3.ZERO, new Size3(3, 0, 0), Size3.ONE));
    }

    private Image create(ImageFormat format, ImageShape shape) {
        return context.createImage(Set.of(), format, shape, null);
    }

    private Image over(Memory parent, ImageFormat format, ImageShape shape) {
        return context.createImageOver(parent, Set.of(), format, shape);
    }

    private int[] pixels(Image of) {
        int[] pixels = new int[(int) of.extent().volume()];
        queue.enqueueReadImage(of, true, Size3.ZERO, of.extent(), Window.PACKED, MemorySegment.ofArray(pixels));
        return pixels;
    }
}

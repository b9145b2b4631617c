package org.cruller.backend.builtins;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.cruller.backend.CompiledProgram;
import org.cruller.backend.abi.ImageFormats;
import org.cruller.backend.abi.ImageFormats.Format;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.abi.KernelParameter;
import org.cruller.backend.abi.Size3;
import org.cruller.backend.binary.KernelImage;
import org.cruller.backend.builtins.Picture.Tiling;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.testing.KernelRunner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ImageFunctionsTest {
    private static final Format RGBA_FLOAT = ImageFormats.find(ImageFormats.RGBA, ImageFormats.FLOAT);
    private static final Format RG_BYTES = ImageFormats.find(ImageFormats.RG, ImageFormats.UNORM_INT8);

    private enum Addressing {
        CLAMP_TO_EDGE,
        CLAMP,
        REPEAT,
        MIRRORED_REPEAT
    }

    private record Sampler(Addressing addressing, boolean normalized, boolean linear) {
        String text() {
            return "CLK_ADDRESS_%s | CLK_NORMALIZED_COORDS_%s | CLK_FILTER_%s"
                    .formatted(addressing, normalized ? "TRUE" : "FALSE", linear ? "LINEAR" : "NEAREST");
        }
    }

    private final Random random = new Random(1);

    @Test
    void shouldReadEveryFormatAndItsBorder() {
        List<Picture> pictures = everyFormat();
        pictures.forEach(picture -> random.nextBytes(picture.bytes));
        double[] colours = new double[pictures.size() * 8 * 4];

        Kernels.run(
                "constant sampler_t border = CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;"
                        + forEach(
                                pictures,
                                "read_only",
                                "colours[$K * 8 + i] = convert_double4(read_image$S(image$K, border, (int2)(i - 1, 0)));"),
                8,
                8,
                arguments(colours, pictures));

        for (int k = 0; k < pictures.size(); k++) {
            for (int i = 0; i < 8; i++) {
                assertThat(colour(colours, k * 8 + i))
                        .as("%s at %d", pictures.get(k).format, i - 1)
                        .containsExactly(
                                pictures.get(k).read(i - 1, 0, 0),
                                within(pictures.get(k).isSrgb(0) ? 4e-6 : 1e-7));
            }
        }
    }

    @Test
    void shouldKeepEachReadAndWriteAsOneOperationUntilTheLaunch() {
        CompiledProgram program = KernelRunner.build("""
                kernel void test(read_only image2d_t from, write_only image2d_t to) {
                  enqueue_kernel(get_default_queue(), 0, ndrange_1D(1), ^{ write_imagef(to, 0, read_imagef(from, 0)); });
                }""", "-cl-std=CL2.0");
        KernelInfo block = program.blocks().getFirst();

        assertThat(block.parameters())
                .filteredOn(parameter -> parameter.kind() == KernelParameter.Kind.IMAGE)
                .hasSize(2);
        assertThat(KernelImage.read(MemorySegment.ofArray(program.kernelImage(block.name())))
                        .instructions())
                .extracting(Instruction::op)
                .containsOnlyOnce(Op.READ_IMAGE, Op.WRITE_IMAGE)
                .doesNotContain(Op.IMAGE_INFO, Op.LOAD);
    }

    @Test
    void shouldWriteEveryFormatWithSaturationAndDropWhatIsOutside() {
        List<Picture> pictures = everyFormat();
        double[] colours = new double[pictures.size() * 8 * 4];
        for (int i = 0; i < colours.length; i++) {
            int whole = random.nextInt() >> random.nextInt(32);
            colours[i] = switch (pictures.get(i / 32).suffix()) {
                case "f" -> random.nextInt(9) == 0 ? Double.NaN : random.nextFloat(-1.5f, 1.5f);
                case "i" -> whole;
                default -> (double) Integer.toUnsignedLong(whole);
            };
        }

        Kernels.run(
                "#define as_f convert_float4\n#define as_i convert_int4\n#define as_ui convert_uint4\n"
                        + forEach(
                                pictures,
                                "write_only",
                                "write_image$S(image$K, (int2)(i - 1, 0), as_$S(colours[$K * 8 + i]));"),
                8,
                8,
                arguments(colours, pictures));

        List<Picture> expected = everyFormat();
        for (int k = 0; k < pictures.size(); k++) {
            for (int x = 0; x < expected.get(k).size(0); x++) {
                expected.get(k).write(colour(colours, k * 8 + x + 1), x, 0, 0);
            }
            assertThat(pictures.get(k).bytes).as("%s", pictures.get(k).format).isEqualTo(expected.get(k).bytes);
        }
    }

    @Test
    void shouldKeepEverySrgbValueThroughAReadAndAWrite() {
        Format srgb = ImageFormats.find(ImageFormats.SRGBA, ImageFormats.UNORM_INT8);
        Picture from = new Picture(srgb, Tiling.LINEAR, 256, 1, 1);
        Picture to = new Picture(srgb, Tiling.LINEAR, 256, 1, 1);
        IntStream.range(0, 1024).forEach(i -> from.bytes[i] = (byte) (i / 4));
        float[] reds = new float[256];

        Kernels.run("""
                kernel void test(read_only image1d_t from, write_only image1d_t to, global float *reds) {
                  int x = get_global_id(0);
                  reds[x] = read_imagef(from, x).x;
                  write_imagef(to, x, read_imagef(from, x));
                }
                """, 256, 64, from, to, reds);

        assertThat(to.bytes).isEqualTo(from.bytes);
        assertThat(reds).startsWith(0).endsWith(1);
    }

    @ParameterizedTest
    @EnumSource
    void shouldFindPixelsInEachLayout(Tiling tiling) {
        Picture from = filled(new Picture(RG_BYTES, tiling, 270, 35, 2));
        Picture to = new Picture(RGBA_FLOAT, tiling, 270, 35, 2);

        Kernels.run("""
                kernel void test(read_only image3d_t from, write_only image2d_array_t to) {
                  int4 at = (int4)(get_global_id(0), get_global_id(1), get_global_id(2), 9);
                  write_imagef(to, at, read_imagef(from, at));
                }
                """, new Size3(270, 35, 2), new Size3(54, 5, 1), from, to);

        for (int i = 0; i < 270 * 35 * 2; i++) {
            int[] at = {i % 270, i / 270 % 35, i / 270 / 35};
            assertThat(to.read(at)).containsExactly(from.read(at), within(1e-7));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "image1d_t, x, 1, false",
        "image1d_array_t, xz, 1, true",
        "image2d_t, xy, 2, false",
        "image2d_array_t, xyzw, 2, true",
        "image3d_t, xyzw, 3, false"
    })
    void shouldSampleInEveryMode(String type, String axes, int dimensions, boolean layered) {
        Picture picture = filled(
                new Picture(RG_BYTES, Tiling.LINEAR, 5, dimensions > 1 ? 3 : 1, dimensions > 2 || layered ? 4 : 1));
        List<Sampler> samplers = new ArrayList<>();
        for (boolean linear : List.of(false, true)) {
            Stream.of(Addressing.values()).forEach(addressing -> samplers.add(new Sampler(addressing, true, linear)));
            Stream.of(Addressing.CLAMP, Addressing.CLAMP_TO_EDGE)
                    .forEach(addressing -> samplers.add(new Sampler(addressing, false, linear)));
        }
        int count = 200;
        double[] positions = IntStream.range(0, 4 * count)
                .mapToDouble(i -> random.nextInt(-40, i < 2 * count ? 80 : 200) / 32.0)
                .toArray();
        double[] colours = new double[samplers.size() * count * 4];
        StringBuilder reads = new StringBuilder();
        for (int k = 0; k < samplers.size(); k++) {
            reads.append(
                    "const sampler_t s%1$d = %2$s; colours[%3$d + i] = convert_double4(read_imagef(image, s%1$d, at.%4$s));%n"
                            .formatted(k, samplers.get(k).text(), k * count, axes));
        }

        Kernels.run("""
                kernel void test(read_only %s image, global double4 *positions, global double4 *colours) {
                  int i = get_global_id(0);
                  float4 at = convert_float4(positions[i]);
                  %s
                }
                """.formatted(type, reads), count, count, picture, positions, colours);

        for (int k = 0; k < samplers.size(); k++) {
            for (int i = 0; i < count; i++) {
                double[] position = colour(positions, i);
                int[] at = {0, 0, layered ? Math.clamp((long) Math.rint(position[2]), 0, picture.size(2) - 1) : 0};
                assertThat(colour(colours, k * count + i))
                        .as("%s at %s", samplers.get(k), Arrays.toString(position))
                        .containsExactly(sample(picture, samplers.get(k), position, at, dimensions - 1), within(1e-6));
            }
        }
    }

    @Test
    void shouldAnswerQueriesAndTakeASamplerAsAnArgument() {
        Picture picture = filled(new Picture(RG_BYTES, Tiling.LINEAR, 5, 3, 4));
        int[] answers = new int[16];
        int clampToEdgeAndNearest = 0x12;

        Kernels.run("""
                kernel void test(read_only image2d_array_t layers, read_only image3d_t box, sampler_t sampler, global int16 *out) {
                  *out = (int16)(get_image_dim(box), get_image_dim(layers), get_image_width(box), get_image_height(layers),
                      get_image_depth(box), get_image_array_size(layers), get_image_channel_order(box),
                      get_image_channel_data_type(box),
                      convert_int2_rte(255 * read_imagef(layers, sampler, (int4)(-9, 9, 9, 0)).xy),
                      convert_int2_rte(255 * read_imageh(box, sampler, (float4)(INFINITY, -1e30f, 1.5f, 0)).xy));
                }
                """, 1, 1, picture, picture, clampToEdgeAndNearest, answers);

        assertThat(answers).startsWith(5, 3, 4, 0, 5, 3, 5, 3, 4, 4, ImageFormats.RG, ImageFormats.UNORM_INT8);
        assertThat(answers)
                .endsWith(Stream.of(picture.read(0, 2, 3), picture.read(4, 0, 1))
                        .flatMapToInt(colour ->
                                Arrays.stream(colour, 0, 2).mapToInt(channel -> (int) Math.round(255 * channel)))
                        .toArray());
    }

    /** The specification's formulas, one axis at a time. */
    private static double[] sample(Picture picture, Sampler sampler, double[] position, int[] at, int axis) {
        if (axis < 0) {
            return picture.read(at);
        }
        int size = picture.size(axis);
        double s = position[axis];
        double u = (sampler.normalized() ? size : 1)
                        * switch (sampler.addressing()) {
                            case REPEAT -> s - Math.floor(s);
                            case MIRRORED_REPEAT -> Math.abs(s - 2 * Math.rint(s / 2));
                            default -> s;
                        }
                - (sampler.linear() ? 0.5 : 0);
        double fraction = sampler.linear() ? u - Math.floor(u) : 0;
        double[] colour = new double[4];
        for (int step = 0; step < 2; step++) {
            int pixel = (int) Math.floor(u) + step;
            at[axis] = switch (sampler.addressing()) {
                case CLAMP -> pixel;
                case REPEAT -> Math.floorMod(pixel, size);
                default -> Math.clamp(pixel, 0, size - 1);
            };
            double[] part = sample(picture, sampler, position, at, axis - 1);
            for (int c = 0; c < 4; c++) {
                colour[c] += part[c] * (step == 0 ? 1 - fraction : fraction);
            }
        }
        return colour;
    }

    private Picture filled(Picture picture) {
        random.nextBytes(picture.bytes);
        return picture;
    }

    private static List<Picture> everyFormat() {
        return ImageFormats.ALL.stream()
                .map(format -> new Picture(format, Tiling.LINEAR, 6, 1, 1))
                .toList();
    }

    /** A kernel with the statement for each picture; $K stands for its number and $S for its suffix. */
    private static String forEach(List<Picture> pictures, String access, String statement) {
        return "kernel void test(global double4 *colours%s) { int i = get_global_id(0); %s }"
                .formatted(
                        IntStream.range(0, pictures.size())
                                .mapToObj(k -> ", " + access + " image2d_t image" + k)
                                .collect(Collectors.joining()),
                        IntStream.range(0, pictures.size())
                                .mapToObj(k -> statement
                                        .replace("$K", "" + k)
                                        .replace("$S", pictures.get(k).suffix()))
                                .collect(Collectors.joining("\n")));
    }

    private static Object[] arguments(double[] colours, List<Picture> pictures) {
        return Stream.concat(Stream.<Object>of(colours), pictures.stream()).toArray();
    }

    private static double[] colour(double[] colours, int index) {
        return Arrays.copyOfRange(colours, 4 * index, 4 * index + 4);
    }
}

package org.cruller.tests.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.Set;
import org.cruller.backend.abi.ImageFormats;
import org.cruller.backend.abi.Size3;
import org.cruller.runtime.Buffer;
import org.cruller.runtime.CommandQueue;
import org.cruller.runtime.Context;
import org.cruller.runtime.Device;
import org.cruller.runtime.Event;
import org.cruller.runtime.Image;
import org.cruller.runtime.ImageFormat;
import org.cruller.runtime.ImageShape;
import org.cruller.runtime.Kernel;
import org.cruller.runtime.MemoryFlag;
import org.cruller.runtime.NdRange;
import org.cruller.runtime.OpenClException;
import org.cruller.runtime.Program;
import org.cruller.runtime.Window;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Kernels that Intel's compiler has built must give what Cruller's own give. */
class Gen9CodeTest extends OnEmulator {
    private static final int GROUPS = 3;

    @Test
    void shouldAgreeWithCrullersCompiler() throws IOException {
        assumeOcloc();
        String source = Files.readString(Path.of("src/test/opencl/gen9_forms.cl"));
        Program own = context.buildProgram(source);
        try (Device gen9 = open("CRULLER_GEN9", "1")) {
            Program reloaded = gen9.createContext()
                    .createProgram(gen9.createContext().buildProgram(source).binary());
            reloaded.build("");

            assertThat(own.kernelNames()).isNotEmpty().allSatisfy(name -> {
                for (int groupSize : new int[] {64, 37}) {
                    assertThat(run(reloaded, name, groupSize))
                            .as("%s in groups of %d", name, groupSize)
                            .isEqualTo(run(own, name, groupSize));
                }
            });
        }
    }

    @Test
    void shouldPrintWhatCrullersCompilerPrints() {
        assumeOcloc();
        try (Device gen9 = open("CRULLER_GEN9", "1")) {
            assertThat(printed(gen9)).isEqualTo(printed(device)).endsWith("|plain|\n");
        }
    }

    @Test
    void shouldMoveTheMediaBlocksThatCrullersCompilerMoves() {
        assumeOcloc();
        try (Device gen9 = open("CRULLER_GEN9", "1")) {
            assertThat(movedBlocks(gen9)).isEqualTo(movedBlocks(device));
        }
    }

    @ParameterizedTest
    @CsvSource({"'', 128", "-cl-denorms-are-zero, 0"})
    void shouldKeepDenormalsOnlyIfTheCodeAsks(String options, int bits) {
        assumeOcloc();
        try (Device gen9 = open("CRULLER_GEN9", "1")) {
            Context other = gen9.createContext();
            Program program = other.createProgram("kernel void twice(global float *p) { *p += *p; }");
            program.build(options);
            int[] value = {64};
            Buffer buffer = other.createBuffer(value);
            CommandQueue its = other.createQueue();

            its.enqueue(program.createKernel("twice").setArguments(buffer), NdRange.of(1));
            its.read(buffer, value);

            assertThat(value).containsExactly(bits);
            assertThat(Float.intBitsToFloat(value[0] + 1) * 2)
                    .as("the host's own arithmetic")
                    .isPositive();
        }
    }

    @Test
    void shouldStopALaunchOfEndlessGroupsThatHaveNoLoop() {
        assumeOcloc();
        try (Device gen9 = open("CRULLER_GEN9", "1", "CRULLER_TIMEOUT", "20ms")) {
            Context other = gen9.createContext();
            Kernel kernel = other.buildProgram(APPEND).createKernel("append");
            kernel.setArguments(other.createBuffer(new int[1]), 1);

            Event event = other.createQueue()
                    .enqueue(kernel, NdRange.of(1 << 30, 1 << 30).withLocal(1, 1));

            assertThatThrownBy(event::await).isInstanceOf(OpenClException.class);
        }
    }

    @Test
    void shouldSayThatIntelsCompilerIsMissing() {
        try (Device gen9 = open("CRULLER_GEN9", "1", "CRULLER_OCLOC", "/nowhere/ocloc")) {
            assertThatThrownBy(() -> gen9.createContext().buildProgram(APPEND))
                    .hasMessageContaining("Gen9 code needs Intel's compiler, and '/nowhere/ocloc' did not start");
        }
    }

    @Test
    void shouldNameANodeThatDoesNotOpen() {
        assertThatThrownBy(() -> open("CRULLER_DEVICE", "/nowhere/renderD128"))
                .hasMessageContaining("cannot open /nowhere/renderD128");
    }

    private static void assumeOcloc() {
        assumeTrue(Files.exists(Path.of("/usr/bin/ocloc")), "needs Intel's ocloc");
    }

    /** Some of the blocks overhang their images. */
    private static int[] movedBlocks(Device device) {
        Context context = device.createContext();
        Kernel kernel = context.buildProgram("""
                        __attribute__((intel_reqd_sub_group_size(16)))
                        kernel void move(read_only image2d_t from, write_only image2d_t to) {
                          int2 at = (int2)(get_group_id(0) * 64, get_group_id(1) * 8);
                          uint8 words = intel_sub_group_block_read8(from, at - (int2)(8, 1));
                          words.s3 += intel_sub_group_block_read_us2(from, at + 4).y;
                          intel_sub_group_block_write8(to, at, words);
                        }
                        """).createKernel("move");
        int[] pixels = new Random(4).ints(28 * 14).toArray();
        ImageFormat words = new ImageFormat(ImageFormats.R, ImageFormats.UNSIGNED_INT32);
        Image from = context.createImage(
                Set.of(MemoryFlag.COPY_HOST_PTR), words, ImageShape.of2D(28, 14), MemorySegment.ofArray(pixels));
        Image to = context.createImage(Set.of(), words, ImageShape.of2D(28, 14), null);
        CommandQueue queue = context.createQueue();
        queue.enqueue(kernel.setArguments(from, to), NdRange.of(32, 2).withLocal(16, 1));
        queue.enqueueReadImage(to, true, Size3.ZERO, to.extent(), Window.PACKED, MemorySegment.ofArray(pixels));
        return pixels;
    }

    private static String printed(Device device) {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        device.setOutput(text);
        Context context = device.createContext();
        Kernel kernel = context.buildProgram("""
                        constant char named[] = "named";
                        kernel void print(int i, float f) {
                          printf("%d %hhd %hu %ld %c %.3f %g|", i, (char)i, (ushort)i, (long)i << 33, 'c', f, f / 3.0);
                          printf("%v3hhd %v2hx %v4d %v2ld|", (char3)(1, i, 3), (short2)(i, 2), (int4)i, (long2)(5, i));
                          printf("%v2hlf %v2lf %s %5.2s|", (float2)(f, 2), (double2)(1, f), "literal", named);
                          printf("plain|\\n");
                        }
                        """).createKernel("print");
        context.createQueue()
                .enqueue(kernel.setArguments(-7, 1.25f), NdRange.of(1))
                .await();
        return text.toString(UTF_8);
    }

    private static long[] run(Program program, String name, int groupSize) {
        Context context = program.context();
        CommandQueue queue = context.createQueue();
        long[] results = new long[GROUPS * groupSize];
        Buffer in = context.createBuffer(new Random(9).ints(4096).toArray());
        Buffer out = context.createBuffer(results);
        queue.enqueue(
                program.createKernel(name).setArguments(in, out),
                NdRange.of(results.length).withLocal(groupSize));
        queue.read(out, results);
        return results;
    }
}

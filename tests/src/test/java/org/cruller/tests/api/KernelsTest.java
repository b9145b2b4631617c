package org.cruller.tests.api;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.ByteArrayOutputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Set;
import java.util.stream.IntStream;
import org.cruller.backend.abi.ImageFormats;
import org.cruller.runtime.Buffer;
import org.cruller.runtime.Device;
import org.cruller.runtime.ErrorCode;
import org.cruller.runtime.Image;
import org.cruller.runtime.ImageFormat;
import org.cruller.runtime.ImageShape;
import org.cruller.runtime.Kernel;
import org.cruller.runtime.LocalMemory;
import org.cruller.runtime.MapAccess;
import org.cruller.runtime.Mapping;
import org.cruller.runtime.MemoryFlag;
import org.cruller.runtime.NdRange;
import org.cruller.runtime.Program;
import org.cruller.runtime.ProgramBuildException;
import org.cruller.runtime.Sampler;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each kind of range and argument reaches a real kernel. */
class KernelsTest extends OnEmulator {
    private static final String NUMBER =
            "kernel void number(global int *p) { p[get_global_id(0)] += get_global_id(0); }";

    @ParameterizedTest
    @ValueSource(ints = {1, 63, 1021, 1031, 100_000})
    void shouldRunEachWorkItemOnceInGroupsOfItsOwnChoice(int count) {
        Buffer numbers = context.createBuffer(new int[count]);
        queue.enqueue(kernel(NUMBER).setArguments(numbers), NdRange.of(count));
        assertThat(ints(numbers)).isEqualTo(IntStream.range(0, count).toArray());
    }

    @Test
    void shouldCoverThreeDimensionsFromAnOffset() {
        Kernel ids = kernel("""
                kernel void ids(global int *p) {
                    size_t x = get_global_id(0), y = get_global_id(1), z = get_global_id(2);
                    p[(x - 1) + 6 * ((y - 2) + 4 * (z - 3))] = 1000 * get_group_id(0) + 100 * z + 10 * y + x;
                }""");
        Buffer out = context.createBuffer(new int[48]);
        queue.enqueue(
                ids.setArguments(out), NdRange.of(6, 4, 2).withLocal(3, 2, 1).withOffset(1, 2, 3));
        assertThat(ints(out))
                .isEqualTo(IntStream.range(0, 48)
                        .map(i -> 1000 * (i % 6 / 3) + 100 * (i / 24 + 3) + 10 * (i / 6 % 4 + 2) + i % 6 + 1)
                        .toArray());
    }

    @Test
    void shouldPassEachKindOfValue() {
        Kernel values = kernel("""
                typedef struct { int low, high; } Pair;
                kernel void values(global int *p, char c, short s, long l, float f, double d, int4 v, Pair pair,
                                   constant int *table, global int *none) {
                    p[0] = c; p[1] = s; p[2] = l >> 32; p[3] = f; p[4] = d;
                    p[5] = v.w; p[6] = pair.high; p[7] = table[1]; p[8] = none == 0;
                }""");
        Buffer out = context.createBuffer(new int[9]);
        Buffer table = context.createBuffer(new int[] {0, 8});
        int[] vector = {0, 0, 0, 6};
        values.setArguments(out, (byte) -1, (short) 2, 3L << 32, 4f, 5d, vector, new int[] {0, 7}, table, null);
        queue.enqueueTask(values);
        assertThat(ints(out)).containsExactly(-1, 2, 3, 4, 5, 6, 7, 8, 1);
    }

    @Test
    void shouldKeepLocalArgumentsApart() {
        Kernel reverse = kernel("""
                kernel void reverse(global int *p, local int *a, local int *b) {
                    local int own[3];
                    int i = get_local_id(0);
                    own[i] = p[get_global_id(0)];
                    a[i] = 10 * own[i];
                    b[i] = 100 * own[i];
                    barrier(CLK_LOCAL_MEM_FENCE);
                    p[get_global_id(0)] = own[2 - i] + a[2 - i] + b[2 - i];
                }""");
        Buffer data = context.createBuffer(new int[] {1, 2, 3, 4, 5, 6});
        reverse.setArguments(data, new LocalMemory(12), new LocalMemory(12));
        queue.enqueue(reverse, NdRange.of(6).withLocal(3));
        assertThat(ints(data)).containsExactly(333, 222, 111, 666, 555, 444);
    }

    @Test
    void shouldReadAnImageThroughASampler() {
        Kernel sample = kernel("""
                kernel void sample(read_only image2d_t image, sampler_t sampler, global int *p) {
                    p[get_global_id(0)] = read_imagei(image, sampler, (int2)(get_global_id(0), 1)).x;
                }""");
        Image image = context.createImage(
                Set.of(MemoryFlag.COPY_HOST_PTR),
                new ImageFormat(ImageFormats.R, ImageFormats.SIGNED_INT32),
                ImageShape.of2D(3, 2),
                MemorySegment.ofArray(new int[] {1, 2, 3, 4, 5, 6}));
        Sampler edge = context.createSampler(false, Sampler.Addressing.CLAMP_TO_EDGE, Sampler.Filter.NEAREST);
        Buffer out = context.createBuffer(16);
        queue.enqueue(sample.setArguments(image, edge, out), NdRange.of(4));
        assertThat(ints(out)).containsExactly(4, 5, 6, 6);
    }

    @Test
    void shouldWorkInUnalignedHostMemory() {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment host = arena.allocateFrom(JAVA_INT, 9, 9, 9, 9, 9);
            try (Buffer middle = context.createBuffer(Set.of(MemoryFlag.USE_HOST_PTR), 12, host.asSlice(4))) {
                queue.enqueue(kernel(NUMBER).setArguments(middle), NdRange.of(3));
                queue.finish();
            }
            assertThat(host.toArray(JAVA_INT)).containsExactly(9, 9, 10, 11, 9);
        }
    }

    @Test
    void shouldShareMappedMemoryWithAKernel() {
        Buffer digits = context.createBuffer(4);
        Mapping written = queue.enqueueMap(digits, true, MapAccess.WRITE, 0, 4);
        written.bytes().set(JAVA_INT, 0, 4);
        queue.enqueueUnmap(written);
        queue.enqueueTask(kernel(APPEND).setArguments(digits, 2));
        assertThat(queue.enqueueMap(digits, true, MapAccess.READ, 0, 4).bytes().get(JAVA_INT, 0))
                .isEqualTo(42);
    }

    @Test
    void shouldConfineAKernelToItsSubBuffer() {
        Buffer whole = context.createBuffer(new int[96]);
        queue.enqueue(kernel(NUMBER).setArguments(whole.createSubBuffer(128, 128)), NdRange.of(64));
        assertThat(ints(whole))
                .isEqualTo(IntStream.range(0, 96)
                        .map(i -> i / 32 == 1 ? i - 32 : 0)
                        .toArray());
    }

    @Test
    void shouldPrintEachLaunchsTextInOrder() {
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        device.setOutput(output);
        Kernel say = kernel("kernel void say(int n) { printf(\"é %d %.1f\\n\", n, n / 2.0f); }");
        queue.enqueueTask(say.setArguments(1));
        queue.enqueueTask(say.setArguments(2));
        queue.finish();
        assertThat(output.toString(UTF_8)).isEqualTo("é 1 0.5\né 2 1.0\n");
    }

    @Test
    void shouldRunABinaryFromAnotherDevice() {
        byte[] binary;
        try (Device other = Device.open()) {
            binary = other.createContext().buildProgram(APPEND).binary();
        }
        Program program = context.createProgram(binary);
        program.build("");
        Buffer digits = context.createBuffer(new int[] {1});
        queue.enqueueTask(program.createKernel("append").setArguments(digits, 2));
        assertThat(ints(digits)).containsExactly(12);
    }

    @Test
    void shouldGiveTheCompilersWordsWhenABuildFails() {
        ProgramBuildException failure = assertThrows(
                ProgramBuildException.class, () -> context.buildProgram("kernel void k() {\n  missing = 1;\n}"));
        assertThat(failure.code()).isEqualTo(ErrorCode.BUILD_PROGRAM_FAILURE);
        assertThat(failure.log()).contains(":2:3: error: use of undeclared identifier 'missing'");
    }
}

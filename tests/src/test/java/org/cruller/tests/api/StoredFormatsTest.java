package org.cruller.tests.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.cruller.backend.abi.ImageFormats;
import org.cruller.intel.dump.BatchFile;
import org.cruller.intel.dump.Decoded;
import org.cruller.runtime.Buffer;
import org.cruller.runtime.Context;
import org.cruller.runtime.Device;
import org.cruller.runtime.Image;
import org.cruller.runtime.ImageFormat;
import org.cruller.runtime.ImageShape;
import org.cruller.runtime.LocalMemory;
import org.cruller.runtime.MemoryFlag;
import org.cruller.runtime.NdRange;
import org.cruller.runtime.Pipe;
import org.cruller.runtime.Program;
import org.cruller.runtime.Sampler;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What users stored with a release opens in every later one. A new format gets a folder beside the old. */
class StoredFormatsTest extends OnEmulator {
    private static final Path FORMAT_1 = StoredSamples.ROOT.resolve("format-1");
    private static final int[] SCALED = {7, 14, 21};

    /** {@code -Dstored.write=format-2} makes the samples of a new format. */
    @BeforeAll
    static void writeSamplesIfAsked() throws IOException {
        String folder = System.getProperty("stored.write");
        if (folder != null) {
            StoredSamples.write(StoredSamples.ROOT.resolve(folder));
        }
    }

    @Test
    void shouldRunAProgram() throws IOException {
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        device.setOutput(printed);
        context.deviceQueues().createDefault(1 << 16);
        Program program = built(context, "program.bin");
        Buffer out = context.createBuffer(new int[10]);
        Pipe pipe = context.createPipe(Integer.BYTES, 4);
        Sampler sampler = context.createSampler(false, Sampler.Addressing.CLAMP_TO_EDGE, Sampler.Filter.NEAREST);
        Image picture = context.createImage(
                Set.of(MemoryFlag.COPY_HOST_PTR),
                new ImageFormat(ImageFormats.R, ImageFormats.SIGNED_INT32),
                ImageShape.of2D(2, 1),
                MemorySegment.ofArray(new int[] {100, 200}));

        queue.enqueue(
                program.createKernel("mix_all")
                        .setArguments(out, picture, sampler, new LocalMemory(32), new float[] {0, 3}, pipe),
                NdRange.of(8).withLocal(8));
        queue.enqueue(program.createKernel("drain").setArguments(out, pipe), NdRange.of(1));

        assertThat(ints(out)).containsExactly(168, 253, 244, 233, 228, 221, 220, 217, 33, 77);
        assertThat(printed.toString(UTF_8)).isEqualTo("77 é\n");
        assertThat(StoredSamples.scale(program)).isEqualTo(SCALED);
    }

    @Test
    void shouldLinkAnObject() throws IOException {
        Program object = context.createProgram(bytes("object.bin"));

        assertThat(StoredSamples.scale(context.linkProgram("", List.of(object))))
                .isEqualTo(SCALED);
    }

    @Test
    void shouldRunGen9CodeOnlyInItsMode() throws IOException {
        try (Device gen9 = StoredSamples.open("CRULLER_GEN9", "1")) {
            assertThat(StoredSamples.scale(built(gen9.createContext(), "gen9.bin")))
                    .isEqualTo(SCALED);
        }
        assertThatThrownBy(() -> built(context, "gen9.bin"))
                .hasMessageContaining("binary of Gen9 code, not a program binary");
    }

    @Test
    void shouldDecodeABatch() throws IOException {
        List<Decoded> parts = BatchFile.read(FORMAT_1.resolve("000001.batch")).commands().stream()
                .flatMap(Decoded::flatten)
                .toList();

        assertThat(parts).map(Decoded::name).contains("GPGPU_WALKER").doesNotContain("UNDECODABLE");
        assertThat(parts).anySatisfy(part -> assertThat(part.fields()).contains(entry("global_size_x", 3L)));
        assertThat(parts).anyMatch(part -> part.text().equals("int factor") && part.field("value") == 7);
    }

    @ParameterizedTest
    @CsvSource({"program.bin, 0", "object.bin, 0", "gen9.bin, 1"})
    void shouldRefuseABinaryOfALaterFormat(String name, String isGen9) throws IOException {
        byte[] binary = bytes(name);
        binary[4] = 99;

        try (Device other = StoredSamples.open("CRULLER_GEN9", isGen9)) {
            assertThatThrownBy(() -> other.createContext().createProgram(binary))
                    .hasMessageContainingAll("has format 99, and this release reads format 1", "CL_INVALID_BINARY");
        }
    }

    private static Program built(Context context, String name) throws IOException {
        Program program = context.createProgram(bytes(name));
        program.build("");
        return program;
    }

    private static byte[] bytes(String name) throws IOException {
        return Files.readAllBytes(FORMAT_1.resolve(name));
    }
}

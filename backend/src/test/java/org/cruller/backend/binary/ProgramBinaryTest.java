package org.cruller.backend.binary;

import static org.cruller.backend.frontend.Programs.COMPILER;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.cruller.backend.BuildException;
import org.cruller.backend.CompiledProgram;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.analysis.Verifier;
import org.cruller.backend.frontend.Programs;
import org.cruller.backend.frontend.Stage;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.IrException;
import org.cruller.backend.ir.Printer;
import org.junit.jupiter.api.Test;

class ProgramBinaryTest {
    private static final int CONTENT_OFFSET = 32;
    private static final String SOURCE = """
            constant int numbers[] = {1, 2, 3};
            constant int *constant places[] = {numbers + 2, numbers};
            __attribute__((reqd_work_group_size(4, 1, 1)))
            kernel void k(global int *p, float2 v, read_only image2d_t image) {
              local int shared[4];
              int own[8];
              for (int i = 0; i < p[0]; i++) own[i] = *places[i & 1] * v.y;
              atomic_add(shared + get_local_id(0), own[p[1]]);
              barrier(CLK_LOCAL_MEM_FENCE);
              printf("%d é", shared[1] + get_image_width(image));
            }
            """;

    @Test
    void shouldKeepEverythingThroughABinary() throws BuildException {
        CompiledProgram built = COMPILER.build(SOURCE + "kernel void second() {}", "");
        CompiledProgram loaded = COMPILER.load(built.binary());
        assertEquals(built.kernels(), loaded.kernels());
        assertArrayEquals(built.binary(), loaded.binary());
        assertEquals(COMPILER.dump(SOURCE, "", Stage.LINKED), Printer.print(Programs.kernel(loaded)));
        assertArrayEquals(built.kernelImage("k"), KernelImage.write(Programs.kernel(loaded)));
    }

    @Test
    void shouldRefuseEveryCutAndEveryChangedByte() throws BuildException {
        byte[] binary = COMPILER.build(SOURCE, "").binary();
        for (int i = 0; i < binary.length; i++) {
            byte[] changed = binary.clone();
            changed[i] ^= 0x10;
            refusal(changed);
            refusal(Arrays.copyOf(binary, i));
        }
    }

    @Test
    void shouldSayWhatIsWrong() throws BuildException {
        byte[] binary = COMPILER.build("", "").binary();
        assertEquals("error: These bytes are not a Cruller program binary\n", refusal(new byte[100]));
        binary[CONTENT_OFFSET]++;
        assertEquals("error: The program binary is damaged: its checksum is wrong\n", refusal(binary));
        binary[4] = 9;
        assertEquals("error: The program binary has format 9, and this release reads format 1\n", refusal(binary));
    }

    @Test
    void shouldVerifyContentWhoseChecksumIsRight() throws BuildException {
        byte[] image = COMPILER.build(SOURCE, "").kernelImage("k");
        Random random = new Random(3);
        int refused = 0;
        for (int i = 0; i < 5000; i++) {
            byte[] content = Arrays.copyOfRange(image, CONTENT_OFFSET, image.length);
            content[random.nextInt(content.length)] = (byte) random.nextInt(random.nextBoolean() ? 16 : 256);
            try {
                Verifier.check(KernelImage.read(MemorySegment.ofArray(Envelope.KERNEL.seal(content))));
            } catch (IrException e) {
                refused++;
            }
        }
        assertTrue(refused > 2500, refused + " refused");
    }

    @Test
    void shouldRefuseCodeThatUsesMoreThanItsDescriptionSays() throws BuildException {
        Function kernel = Programs.kernel(COMPILER.build(SOURCE, ""));
        KernelInfo info = kernel.kernel();
        for (KernelInfo less : List.of(
                info.withMemory(0, info.privateBytes()),
                info.withMemory(info.localBytes(), 0),
                info.withPrintf(KernelInfo.NO_BTI, List.of()))) {
            kernel.setKernel(less);
            MemorySegment image = MemorySegment.ofArray(KernelImage.write(kernel));
            assertThrows(IrException.class, () -> KernelImage.read(image));
        }
    }

    @Property(seed = "4")
    void shouldReadBackNumbersAndBytes(@ForAll long number, @ForAll byte[] bytes) {
        Encoder out = new Encoder();
        out.bytes(bytes);
        out.number(number);
        Decoder in = new Decoder(out.toBytes());
        assertArrayEquals(bytes, in.bytes());
        assertEquals(number, in.number());
    }

    private static String refusal(byte[] binary) {
        BuildException refusal = assertThrows(BuildException.class, () -> COMPILER.load(binary));
        assertEquals(BuildException.Kind.BINARY, refusal.kind());
        return refusal.getMessage();
    }
}

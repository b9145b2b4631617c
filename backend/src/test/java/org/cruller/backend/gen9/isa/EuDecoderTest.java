package org.cruller.backend.gen9.isa;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Intel's assembler encodes each form, and its disassembler says what the bytes mean. */
class EuDecoderTest {
    private static final Path IGA = Path.of("/usr/bin/iga64");
    private static final Pattern DECIMAL = Pattern.compile(" (-?\\d+):(w|d|q)\\b");

    private static final String FORMS = """
            TOP:
            (W) mov (8|M0) r3.0<1>:ud r0.0<1;1,0>:ud
            (W) or (1|M0) cr0.0<1>:ud cr0.0<0;1,0>:ud 0x4C0:uw {Switch}
            (W) mul (1|M0) r126.0<1>:d r9.0<0;1,0>:d r3.1<0;1,0>:d
            add (16|M16) r124.0<1>:d r126.0<0;1,0>:d r2.0<16;16,1>:uw
            add (16|M0) r4.0<1>:d r4.0<8;8,1>:d -77:d
            add (16|M0) (sat)r4.0<1>:f -(abs)r4.0<8;8,1>:f (abs)r6.0<8;8,1>:f
            add (8|M24) r51.0<1>:q r8.1<0;1,0>:q r15.0<8;8,1>:ud
            mov (4|M4) r52.0<1>:df 0x3FF8000000000000:df
            mov (8|M8) r44.8<1>:hf r41.0<8;8,1>:f
            mov (8|M0) r18.1<2>:d r116.0<8;8,1>:d
            mov (16|M0) r40.0<4>:b r36.3<4;1,0>:ub
            (W) mov (8|M0) r103.0<1>:uw 0x76543210:v
            (W) mov (1|M0) f1.1<1>:uw f0.1<0;1,0>:uw
            (W) mov (2|M0) r9.0<1>:ud tm0.0<2;2,1>:ud
            and (16|M0) (ne)f1.1 null<1>:d ~r12.0<8;8,1>:d r14.0<8;8,1>:d
            cmp (16|M0) (lt)f0.0 null<1>:f r58.0<8;8,1>:f 0x0:f
            (~f0.1) sel (16|M0) r62.0<1>:f r4.1<0;1,0>:f r8.0<8;8,1>:f
            sel (16|M0) (ge)f0.0 r62.0<1>:d r4.0<8;8,1>:d r8.0<8;8,1>:d
            mach (8|M0) r70.0<1>:d r60.0<8;8,1>:ud r64.0<8;8,1>:ud {AccWrEn}
            mov (8|M0) r70.0<1>:ud acc0.0<8;8,1>:ud
            mov (16|M0) r97.0<1>:d r[a0.0]<1,0>:d
            mov (8|M0) r[a0.3,-64]<1>:d r[a0.2,96]<8;8,1>:d
            mad (16|M0) r12.0<1>:f -r12.0<2;1>:f r119.0<2;1>:f r8.6<0>:f
            mad (16|M16) r115.0<1>:f r115.0<2;1>:f r6.1<0;0>:f -r117.0<1>:f
            mad (8|M8) (sat)r20.0<1>:df r22.0<2;1>:df r87.3<0;0>:df (abs)r24.0<1>:df
            (W) mad (1|M0) r5.6<1>:f r5.1<0;0>:f r6.2<0;0>:f r7.7<0>:f
            (W) mad (1|M0) r5.3<1>:df r5.1<0;0>:df r6.2<0;0>:df r7.0<0>:df
            mad (16|M0) r12.0<1>:hf r13.0<2;1>:hf r14.3<0;0>:hf r15.0<1>:hf
            bfe (8|M0) r12.0<1>:d r13.0<2;1>:d r14.0<2;1>:d r15.0<1>:d
            math.fdiv (16|M0) r11.0<1>:f r11.0<8;8,1>:f 0x43AA8000:f
            math.rsqt (8|M0) r11.0<1>:f r13.0<8;8,1>:f
            math.irem (8|M8) r109.0<1>:ud r101.0<8;8,1>:ud r103.0<8;8,1>:ud
            send (16|M0) r119:w r10 0xC 0x04205E00
            sends (16|M16) null:w r122 r115 0x8C 0x04025E02
            (W&~f1.0.any16h) jmpi TOP
            (f0.0.allv) if (32|M0) OTHER DONE
            (f0.0) break (16|M0) DONE AGAIN
            else (32|M0) DONE DONE
            OTHER:
            (f1.0) goto.b (16|M0) DONE TOP
            DONE:
            endif (32|M0) AGAIN
            AGAIN:
            (f0.1) while (16|M0) TOP
            call (16|M0) r90.0 LAST
            (W) wait n0.0<0;1,0>:ud
            nop
            LAST:
            (W) send (8|M0) null r127 0x27 0x02000010 {EOT}
            """;

    @ParameterizedTest
    @ValueSource(strings = {"-Xno-autocompact", "-Xautocompact"})
    void shouldAgreeWithIntelsDisassembler(String compaction, @TempDir Path folder) throws Exception {
        assumeTrue(Files.exists(IGA), "needs iga64, from libigc-tools");
        Path binary = folder.resolve("forms.krn");
        iga(
                "-a",
                compaction,
                Files.writeString(folder.resolve("forms.asm"), FORMS).toString(),
                "-o",
                binary.toString());

        List<EuInstruction> kernel = EuDecoder.kernel(MemorySegment.ofArray(Files.readAllBytes(binary)));

        List<String> expected = iga("-d", "-Xprint-hex-floats", binary.toString())
                .lines()
                .filter(line -> !line.isBlank() && !line.startsWith("L"))
                .map(EuDecoderTest::inOurSpelling)
                .toList();
        assertThat(kernel).map(Assembly::text).containsExactlyElementsOf(expected);
        assertThat(kernel.stream().anyMatch(one -> one.length() == Long.BYTES))
                .isEqualTo(compaction.equals("-Xautocompact"));
    }

    @Test
    void shouldNameWhatItCannotDecode() {
        long nop = 126;
        assertThatThrownBy(() -> EuDecoder.kernel(MemorySegment.ofArray(new long[] {nop, 0, 11, 0})))
                .hasMessage("at byte 16 of the kernel, opcode 11 is no Gen9 instruction");
        assertThatThrownBy(() -> EuDecoder.kernel(MemorySegment.ofArray(new long[] {nop, 0})))
                .hasMessage("at byte 16 of the kernel, the code runs out of its memory");
    }

    private static String inOurSpelling(String line) {
        String text = line.replaceAll("//.*|\\{(Compacted|Switch)}|Compacted, ?|, ?Compacted", "")
                .replaceAll("\\s+", " ")
                .strip();
        if (text.contains("send")) {
            return text.replaceAll(":\\w+", "");
        }
        if (text.matches(".*\\b(mad|bfe) .*")) {
            text = text.replaceAll("<0;0>|<0>", "<0;1,0>").replaceAll("<2;1>|<1>(?=:\\w+$)", "<1;1,0>");
        }
        return DECIMAL.matcher(text).replaceAll(number -> {
            long mask = -1L
                    >>> (Long.SIZE
                            - DataType.valueOf(number.group(2).toUpperCase(Locale.ROOT))
                                    .bits());
            return String.format(Locale.ROOT, " 0x%X:%s", Long.parseLong(number.group(1)) & mask, number.group(2));
        });
    }

    private static String iga(String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(IGA.toString(), "-p=9"));
        command.addAll(List.of(arguments));
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }
}

package org.cruller.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckTest {
    private static Path client;

    @BeforeAll
    static void build() {
        client = CClient.build("checked_host");
    }

    @Test
    void shouldSayNothingOfAProgramThatIsRight(@TempDir Path folder) {
        Path file = folder.resolve("findings.json");

        assertThat(Run.cruller("run", "--findings", file, "--", client).cleanOutput())
                .isEqualTo("done\n");
        assertThat(file).hasContent("[\n]\n");
    }

    @Test
    void shouldExplainEachMistakeOfTheHostAndFail() {
        Run run = Run.cruller("run", "--check", "--", client, "faulty");

        assertThat(run.out()).isEqualTo("done\n");
        assertThat(run.status()).isEqualTo(66);
        assertThat(run.err().lines())
                .map(line -> line.replaceFirst("^cruller: ", ""))
                .containsExactlyInAnyOrder(
                        "the host wrote at offset 8 of a CL_MEM_USE_HOST_PTR buffer of 256 bytes without a map,"
                                + " so kernel run does not see it",
                        "kernel run left results in a CL_MEM_USE_HOST_PTR buffer of 256 bytes that was released with"
                                + " no map or read after it, so the host's memory never got them",
                        "the host wrote at offset 12 of a buffer of 256 bytes without a map, so kernel run does not see it",
                        "write of 4 bytes at offset 0 of target, which was created with CL_MEM_READ_ONLY, in kernel run,"
                                + " <source>:3, work-item (0, 0, 0)",
                        "write of an uninitialised value to target in kernel run, <source>:3, work-item (63, 0, 0)",
                        "read of 4 bytes at offset 0 of source, which the host has mapped for writing, in kernel run,"
                                + " <source>:2, work-item (0, 0, 0)",
                        "clEnqueueNDRangeKernel failed: The local size (7, 1, 1) does not divide the global size"
                                + " (64, 1, 1), and run was built for uniform work-groups (CL_INVALID_WORK_GROUP_SIZE)",
                        "leak: 1 object never released: buffer, 256 bytes");
    }

    @Test
    void shouldWriteAsJsonWhatIsNotSuppressed(@TempDir Path folder) {
        Path file = folder.resolve("my findings.json");
        String suppressed = "run:forbidden-access,other:*,api-misuse,*:unmapped-access";

        Run run = Run.cruller("run", "--findings", file, "--suppress", suppressed, "--", client, "faulty");

        assertThat(run.err()).hasLineCount(2);
        assertThat(file).hasContent("""
                [
                {"kind":"uninitialised","kernel":"run","file":"<source>","line":3,"workItems":[[63,0,0]],"message":\
                "write of an uninitialised value to target in kernel run, <source>:3, work-item (63, 0, 0)"},
                {"kind":"leak","kernel":"","file":"","line":0,"workItems":[],"message":\
                "leak: 1 object never released: buffer, 256 bytes"}
                ]
                """);
    }
}

package org.cruller.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Other drivers, and Cruller's own through JNA, on the node that {@code cruller i915} gives them. */
class RenderNodeTest {
    private static final Path INTEL = Path.of("/etc/OpenCL/vendors/intel.icd");
    private static final String NODE = "/dev/dri/renderD128";

    @Test
    void shouldServeLibdrmsBufferManager() {
        assumeTrue(Files.exists(Path.of("/usr/include/libdrm/intel_bufmgr.h")), "needs libdrm-dev");
        Path program = Path.of("target", "buffer-manager").toAbsolutePath();
        Run.of(Run.command("cc", "-I/usr/include/libdrm", "src/test/c/buffer_manager.c", "-o", program, "-ldrm_intel"))
                .cleanOutput();

        assertThat(Run.cruller("i915", "--", program).cleanOutput()).isEqualTo("c0ffee c0ffee\n");
    }

    @Test
    void shouldLeaveOtherFilesAloneAndCreateNone() {
        boolean isThere = Files.exists(Path.of(NODE));

        Run run = Run.cruller("i915", "--", "sh", "-c", "head -c 3 /dev/zero | wc -c; test -e " + NODE + "; echo $?");

        assertThat(run.cleanOutput()).isEqualTo(isThere ? "3\n0\n" : "3\n1\n");
    }

    @Test
    void shouldRunIntelsDriverAndSaveItsBatches(@TempDir Path folder) {
        assertThat(onIntelsDriver("barriers", "--dump-batches=" + folder).cleanOutput())
                .isEmpty();

        List<Object> command = new ArrayList<>(List.of("batch", "--code"));
        command.addAll(List.of(Objects.requireNonNull(folder.toFile().listFiles())));
        assertThat(Run.cruller(command.toArray()).cleanOutput()).contains("GPGPU_WALKER", "wait n0.0", "{EOT}");
    }

    @Test
    void shouldLetIntelsDriverReadAnImageThatItsKernelWrites() {
        assertThat(onIntelsDriver("image_fence").cleanOutput()).isEmpty();
    }

    @Test
    void shouldLetIntelsDriverSeeAHang() {
        Run run = onIntelsDriver("barriers", "--fault=hang=1ms@every");

        assertThat(run.status()).isNotZero();
        assertThat(run.err()).contains("cruller: the device was reset");
    }

    @Test
    void shouldLogTheIoctlsOfIntelsDriverAndFailThoseAskedFor(@TempDir Path folder) {
        Path log = folder.resolve("log");

        onIntelsDriver("barriers", "--log-driver=" + log, "--fault=GEM_EXECBUFFER2=EINTR@1")
                .cleanOutput();

        assertThat(log).content().containsSubsequence("GEM_EXECBUFFER2(", "= -EINTR", "= 0 {objects=[");
    }

    @Test
    void shouldTraceIntelsDriverAndStopItsEndlessKernel(@TempDir Path folder) {
        Path trace = folder.resolve("trace.json");

        Run run = onIntelsDriver("endless", "--timeout=50ms", "--trace=" + trace);

        assertThat(run.out()).isEqualTo("-5\n");
        assertThat(run.err()).contains("cruller: the device was reset: the time limit of 0.05 s ran out");
        assertThat(trace)
                .content()
                .containsPattern("\"name\":\"GEM_USERPTR\".*\"cat\":\"call\".*\"user_size\"")
                .containsPattern("\"name\":\"kernel \\p{XDigit}{8}\".*\"cat\":\"kernel\".*\"work-groups\":\"1\"")
                .containsPattern("\"name\":\"batch\".*\"error\":\"the time limit")
                .endsWith("\"Cruller\"}}\n");
    }

    @Test
    void shouldRunCrullersDriverThroughTheCLibrary() {
        assumeTrue(Files.exists(Path.of("/usr/bin/ocloc")), "needs Intel's ocloc");

        Run run = Run.cruller("i915", "--", Run.LAUNCHER, "run", "--device", NODE, "--", CClient.build("barriers"));

        assertThat(run.cleanOutput()).isEmpty();
    }

    @Test
    void shouldRunIntelsCompilerOnceForOneSource(@TempDir Path folder) throws IOException {
        assumeTrue(Files.exists(Path.of("/usr/bin/ocloc")), "needs Intel's ocloc");
        Path counter = Files.writeString(
                folder.resolve("ocloc"), "#!/bin/sh\necho run >>\"$0.runs\"\nexec /usr/bin/ocloc \"$@\"\n");
        assertThat(counter.toFile().setExecutable(true)).isTrue();
        ProcessBuilder command = Run.command(Run.LAUNCHER, "run", "--gen9", "--", CClient.build("printing"));
        command.environment().put("PATH", folder + ":" + System.getenv("PATH"));

        String first = Run.of(command).cleanOutput();

        assertThat(Run.of(command).cleanOutput()).isEqualTo(first).contains("item 5: 1.50 3,4");
        assertThat(folder.resolve("ocloc.runs")).hasContent("run");
    }

    private static Run onIntelsDriver(String client, String... options) {
        assumeTrue(Files.exists(INTEL), "needs Intel's OpenCL driver");
        List<Object> command = new ArrayList<>(List.of("i915"));
        command.addAll(List.of(options));
        command.addAll(List.of("--", "env", "OCL_ICD_VENDORS=" + INTEL, CClient.build(client)));
        return Run.cruller(command.toArray());
    }
}

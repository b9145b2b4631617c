package org.cruller.tests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Outside programs, with Cruller's library in place of the loader and behind the system's own. */
class LoaderTest {
    @BeforeAll
    static void needClinfo() {
        assumeTrue(Run.of(Run.command("sh", "-c", "command -v clinfo")).status() == 0, "clinfo is not installed");
    }

    @Test
    void shouldAnswerEveryQueryOfClinfo() {
        checkAnswers(Run.cruller("run", "--", "clinfo"));
    }

    @Test
    void shouldWorkBehindTheSystemLoader(@TempDir Path vendors) throws IOException {
        Files.writeString(vendors.resolve("cruller.icd"), Run.DIST.resolve("opencl/libcruller.so") + "\n");
        ProcessBuilder clinfo = Run.command("clinfo");
        clinfo.environment().put("OCL_ICD_VENDORS", vendors.toString());
        ProcessBuilder client = Run.command(CClient.build("events"));
        client.environment().put("OCL_ICD_VENDORS", vendors.toString());

        checkAnswers(Run.of(clinfo));
        assertThat(Run.of(client).cleanOutput()).isEmpty();
    }

    private static void checkAnswers(Run clinfo) {
        assertThat(clinfo.cleanOutput())
                .containsPattern("Number of platforms +1\n")
                .containsPattern("Platform Name +Cruller\n")
                .containsPattern("Device Type +GPU\n")
                .containsPattern("Device Name .*(?i:emulated)")
                .doesNotContainPattern("error -?\\d+|size mismatch");
    }
}

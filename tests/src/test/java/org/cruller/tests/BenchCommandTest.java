package org.cruller.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BenchCommandTest {
    @Test
    void shouldTimeWhatWorksAndNameWhatDoesNot(@TempDir Path folder) throws IOException {
        String header = "//! global 64\n//! out int 64\n";
        Files.writeString(
                folder.resolve("the same.cl"), header + "kernel void run(global int *o) { o[get_global_id(0)] = 7; }");
        Files.writeString(folder.resolve("broken.cl"), header + "kernel void run(global int *o) { missing; }");
        Path vendor = Files.writeString(folder.resolve("gone.icd"), "libgone.so");

        Run run = Run.cruller(
                "bench", "--only=kernels", "--rounds=1", "--with=--profile=*:1", "--vendors", vendor, folder);

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.out())
                .containsPattern("Kernel \\(µs\\) +Cruller +Cruller --profile=\\*:1\n")
                .containsPattern("\nbroken +- +-\nthe same +[\\d,.]+ +[\\d,.]+\n");
        assertThat(run.err())
                .contains(
                        "leaving out " + vendor, "[2/2] the same", "broken: Cruller failed: CL_BUILD_PROGRAM_FAILURE");
    }
}

package org.cruller.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CompileCommandTest {
    private static final String SCALE = "kernel void scale(global float *a, float by) { a[get_global_id(0)] *= by; }\n";

    @TempDir
    Path folder;

    @Test
    void shouldListKernelsOfAFileSavedOnWindowsInAnOddFolder() throws IOException {
        Path odd = Files.createDirectory(folder.resolve("my \"best\" kernels"));
        Files.writeString(odd.resolve("sizes.h"), "#define COUNT (2 * HALF)\r\n");
        String source = """
                \uFEFF#include "sizes.h"
                // café
                kernel void swap(global int *a) {
                  local int held[COUNT];
                  held[a[0]] = 1;
                  a[1] = held[a[2]];
                }
                """;
        Path file = Files.writeString(odd.resolve("a b.cl"), source.replace("\n", "\r\n"));

        assertThat(Run.cruller("compile", file, "-D", "HALF=(8 + 8)").cleanOutput())
                .isEqualTo("swap(int* a): 128 bytes of local memory, 0 of private\n");
    }

    @ParameterizedTest
    @CsvSource({
        "llvm, spir_kernel",
        "ir, get_global_id",
        "linked, scale",
        "lowered, scale",
        "vector, x float>",
        "asm, mulps"
    })
    void shouldShowEachStage(String stage, String expected) throws IOException {
        assertThat(Run.cruller("compile", write(SCALE), "--dump", stage).cleanOutput())
                .contains(expected);
    }

    @Test
    void shouldPointAtTheFileAndLineOfAnError() throws IOException {
        Path file = write(SCALE + "kernel void broken() { oops; }\n");

        Run run = Run.cruller("compile", file);

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).startsWith(file + ":2:24: error: use of undeclared identifier 'oops'");
    }

    @Test
    void shouldShowOnlyTheChosenKernel() throws IOException {
        Path file = write(SCALE + "kernel void halve(global double *a) { a[get_global_id(0)] *= 0.5; }\n");

        Run run = Run.cruller("compile", file, "--dump", "asm", "--kernel", "halve", "--local-size", "32,2");

        assertThat(run.cleanOutput()).contains("mulpd").doesNotContain("mulps");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--kernel=shift | The file has no kernel named shift, only [scale]",
                "--local-size=-4,-4 | --local-size takes up to 3 sizes, for 1 to 1024 work-items",
                "--local-size=64,64 | --local-size takes up to 3 sizes, for 1 to 1024 work-items"
            })
    void shouldExplainMisuse(String option, String message) throws IOException {
        Run run = Run.cruller("compile", write(SCALE), "--dump=asm", option);

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).startsWith("cruller: " + message + "\n");
    }

    @Test
    void shouldNameAMissingFile() {
        assertThat(Run.cruller("compile", "absent.cl"))
                .isEqualTo(new Run(1, "", "cruller: absent.cl (No such file or directory)\n"));
    }

    private Path write(String source) throws IOException {
        return Files.writeString(folder.resolve("kernels.cl"), source);
    }
}

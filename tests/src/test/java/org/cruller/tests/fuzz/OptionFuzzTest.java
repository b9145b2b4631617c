package org.cruller.tests.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.OutputStream;
import java.io.PrintStream;
import java.util.List;
import org.cruller.backend.BuildException;
import org.cruller.backend.frontend.ClangCompiler;
import org.cruller.runtime.Context;
import org.cruller.runtime.Device;
import org.cruller.runtime.ErrorCode;
import org.cruller.runtime.OpenClException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What users type: the values of variables, which the command line's options set too, and build options. */
class OptionFuzzTest extends OnDevice {
    private static final List<String> MARKS =
            List.of(" ", "\t", "\r\n", ",", ";", ":", "=", "@", "+", "-", "%", "*", ".");
    private static final List<String> NUMBERS = List.of("0", "1", "2", "7", "999999999", "18446744073709551615");
    private static final List<String> BUILD_WORDS = List.of(
            " ",
            " ",
            " ",
            "\n",
            "\"",
            "'",
            "\\",
            "=",
            "A",
            "1",
            "@",
            "-",
            "-D",
            "-DA",
            "-U",
            "-I",
            "-w",
            "-cl-std=",
            "CL2.0",
            "-cl-opt-disable",
            "-create-library");

    private final PrintStream errors = System.err;

    /** A device that closes warns of each kernel that was named and never made. */
    @BeforeEach
    void hideWarnings() {
        System.setErr(new PrintStream(OutputStream.nullOutputStream()));
    }

    @AfterEach
    void showWarnings() {
        System.setErr(errors);
    }

    @ParameterizedTest
    @CsvSource({
        "CRULLER_FAULT, alloc GEM_WAIT eintr memory hang delay lost wrap shuffle seed every ENOMEM ms G",
        "CRULLER_SUPPRESS, run race leak out-of-bounds",
        "OCL_PROFILING_LINES, run other",
        "CRULLER_TIMEOUT, s ms us",
    })
    void shouldOpenTheDeviceOrNameTheVariable(String variable, String ownWords) {
        List<List<String>> kinds = List.of(MARKS, NUMBERS, List.of(ownWords.split(" ")));
        List<String> words = kinds.stream().flatMap(List::stream).toList();
        Fuzzer.run(600, random -> Fuzzer.phrase(words, random), value -> {
            try (Device device = open(variable, value, "CRULLER_CHECK", variable.endsWith("SUPPRESS") ? "1" : "0")) {
                device.setOutput(OutputStream.nullOutputStream());
                return true;
            } catch (OpenClException e) {
                // A fault may be in order, and strike as the device opens.
                assertThat(e.getMessage()).containsAnyOf(variable, "injected fault", "failed with");
                return Fuzzer.refusedWith(e.getMessage());
            }
        });
    }

    @Test
    void shouldTakeOrRefuseACacheSize() {
        List<String> words = List.of("0", "1", "7", "999999999", "K", "m", "G", " ", "-", ".");
        Fuzzer.run(1000, random -> Fuzzer.phrase(words, random), value -> {
            try {
                ClangCompiler.fromEnvironment(environment("CRULLER_CACHE_SIZE", value));
                return true;
            } catch (IllegalArgumentException e) {
                assertThat(e.getMessage()).startsWith("CRULLER_CACHE_SIZE must be");
                return false;
            }
        });
    }

    @Test
    void shouldParseOrRefuseBuildOptions() {
        Fuzzer.run(5000, random -> Fuzzer.phrase(BUILD_WORDS, random), options -> {
            try {
                ClangCompiler.asksForLibrary(options);
                return true;
            } catch (BuildException e) {
                return Fuzzer.refusedWith(e.getMessage());
            }
        });
    }

    @Test
    void shouldGiveClangOnlyOptionsThatItCanRead() {
        try (Device device = open("CRULLER_CACHE_SIZE", "0")) {
            Context context = device.createContext();
            Fuzzer.run(100, random -> "-DB" + Fuzzer.phrase(BUILD_WORDS, random), options -> {
                try {
                    context.buildProgram("", options).close();
                    return true;
                } catch (OpenClException e) {
                    assertThat(e.code()).isIn(ErrorCode.INVALID_BUILD_OPTIONS, ErrorCode.BUILD_PROGRAM_FAILURE);
                    return Fuzzer.refusedWith(e.getMessage());
                }
            });
        }
    }
}

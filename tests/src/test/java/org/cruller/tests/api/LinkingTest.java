package org.cruller.tests.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.cruller.runtime.Buffer;
import org.cruller.runtime.NdRange;
import org.cruller.runtime.Program;
import org.junit.jupiter.api.Test;

class LinkingTest extends OnEmulator {
    private static final Map<String, String> HEADERS = Map.of(
            "it's/é.h", "\uFEFF#include \"../twice.h\"\r\nint scale(int);\r\nextern constant int table[];",
            "twice.h", "inline int twice(int x) { return 2 * x; }");
    private static final String KERNEL = """
            #include <it's/é.h>
            static int own(void) { return 1; }
            kernel void run(global int *p) { *p = scale(twice(*p)) + table[1] + own(); }
            """;
    private static final String HELPER = """
            #include "twice.h"
            constant int table[] = {0, 500};
            static int own(void) { return FACTOR; }
            int scale(int x) { return twice(x) * own(); }
            """;

    @Test
    void shouldLinkAnObjectWithALibraryThatWasStored() {
        Program library =
                context.linkProgram("-create-library", List.of(compile(HELPER, "-DFACTOR=3 -cl-opt-disable")));
        Program loaded = context.createProgram(library.binary());
        Buffer value = context.createBuffer(new int[] {5});

        Program linked = context.linkProgram("", List.of(compile(KERNEL, ""), loaded));
        queue.enqueue(linked.createKernel("run").setArguments(value), NdRange.of(1));

        assertThat(ints(value)).containsExactly(561);
        assertThat(loaded.binaryType()).isEqualTo(Program.BinaryType.LIBRARY);
    }

    @Test
    void shouldNameWhatIsMissingOrDefinedTwice() {
        Program helper = compile(HELPER, "-DFACTOR=3 -cl-opt-disable");
        Program missing = context.tryLinkProgram(
                "", List.of(compile("int lost(int); kernel void run(global int *p) { *p = lost(1); }", "")));

        assertThat(missing.buildStatus()).isEqualTo(Program.BuildStatus.ERROR);
        assertThat(missing.buildLog()).contains("'lost' is not defined");
        assertThatThrownBy(() -> context.linkProgram("", List.of(helper, helper)))
                .hasMessageContainingAll("multiply defined", "CL_LINK_PROGRAM_FAILURE");
    }

    @Test
    void shouldGiveEachStepItsOwnCodes() {
        assertThatThrownBy(() -> compile("?", "")).hasMessageEndingWith("(CL_COMPILE_PROGRAM_FAILURE)");
        assertThatThrownBy(() -> compile("", "-x")).hasMessageEndingWith("(CL_INVALID_COMPILER_OPTIONS)");
        assertThatThrownBy(() -> context.linkProgram("-x", List.of(compile("", ""))))
                .hasMessageEndingWith("(CL_INVALID_LINKER_OPTIONS)");
        assertThatThrownBy(() -> context.linkProgram("", List.of(context.createProgram(""))))
                .hasMessageEndingWith("(CL_INVALID_OPERATION)");
    }

    private Program compile(String source, String options) {
        Program program = context.createProgram(source);
        program.compile(options, HEADERS);
        return program;
    }
}

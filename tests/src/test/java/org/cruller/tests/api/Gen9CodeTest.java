package org.cruller.tests.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import org.cruller.runtime.Buffer;
import org.cruller.runtime.CommandQueue;
import org.cruller.runtime.Context;
import org.cruller.runtime.Device;
import org.cruller.runtime.NdRange;
import org.cruller.runtime.Program;
import org.junit.jupiter.api.Test;

/** Kernels that Intel's compiler has built must give what Cruller's own give. */
class Gen9CodeTest extends OnEmulator {
    private static final int GROUPS = 3;

    @Test
    void shouldAgreeWithCrullersCompiler() throws IOException {
        assumeTrue(Files.exists(Path.of("/usr/bin/ocloc")), "needs Intel's ocloc");
        String source = Files.readString(Path.of("src/test/opencl/gen9_forms.cl"));
        Program own = context.buildProgram(source);
        try (Device gen9 = open("CRULLER_GEN9", "1")) {
            Program reloaded = gen9.createContext()
                    .createProgram(gen9.createContext().buildProgram(source).binary());
            reloaded.build("");

            assertThat(own.kernelNames()).isNotEmpty().allSatisfy(name -> {
                for (int groupSize : new int[] {64, 37}) {
                    assertThat(run(reloaded, name, groupSize))
                            .as("%s in groups of %d", name, groupSize)
                            .isEqualTo(run(own, name, groupSize));
                }
            });
        }
    }

    @Test
    void shouldSayThatIntelsCompilerIsMissing() {
        try (Device gen9 = open("CRULLER_GEN9", "1", "CRULLER_OCLOC", "/nowhere/ocloc")) {
            assertThatThrownBy(() -> gen9.createContext().buildProgram(APPEND))
                    .hasMessageContaining("Gen9 code needs Intel's compiler, and '/nowhere/ocloc' did not start");
        }
    }

    @Test
    void shouldNameANodeThatDoesNotOpen() {
        assertThatThrownBy(() -> open("CRULLER_DEVICE", "/nowhere/renderD128"))
                .hasMessageContaining("cannot open /nowhere/renderD128");
    }

    private static Device open(String... namesAndValues) {
        Map<String, String> environment = new HashMap<>(System.getenv());
        for (int i = 0; i < namesAndValues.length; i += 2) {
            environment.put(namesAndValues[i], namesAndValues[i + 1]);
        }
        return Device.open(environment);
    }

    private static long[] run(Program program, String name, int groupSize) {
        Context context = program.context();
        CommandQueue queue = context.createQueue();
        long[] results = new long[GROUPS * groupSize];
        Buffer in = context.createBuffer(new Random(9).ints(4096).toArray());
        Buffer out = context.createBuffer(results);
        queue.enqueue(
                program.createKernel(name).setArguments(in, out),
                NdRange.of(results.length).withLocal(groupSize));
        queue.read(out, results);
        return results;
    }
}

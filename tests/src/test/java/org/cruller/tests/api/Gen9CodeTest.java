package org.cruller.tests.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.ByteArrayOutputStream;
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
import org.cruller.runtime.Event;
import org.cruller.runtime.Kernel;
import org.cruller.runtime.NdRange;
import org.cruller.runtime.OpenClException;
import org.cruller.runtime.Program;
import org.junit.jupiter.api.Test;

/** Kernels that Intel's compiler has built must give what Cruller's own give. */
class Gen9CodeTest extends OnEmulator {
    private static final int GROUPS = 3;

    @Test
    void shouldAgreeWithCrullersCompiler() throws IOException {
        assumeOcloc();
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
    void shouldPrintWhatCrullersCompilerPrints() {
        assumeOcloc();
        try (Device gen9 = open("CRULLER_GEN9", "1")) {
            assertThat(printed(gen9)).isEqualTo(printed(device)).endsWith("|plain|\n");
        }
    }

    @Test
    void shouldStopALaunchOfEndlessGroupsThatHaveNoLoop() {
        assumeOcloc();
        try (Device gen9 = open("CRULLER_GEN9", "1", "CRULLER_TIMEOUT", "20ms")) {
            Context other = gen9.createContext();
            Kernel kernel = other.buildProgram(APPEND).createKernel("append");
            kernel.setArguments(other.createBuffer(new int[1]), 1);

            Event event = other.createQueue()
                    .enqueue(kernel, NdRange.of(1 << 30, 1 << 30).withLocal(1, 1));

            assertThatThrownBy(event::await).isInstanceOf(OpenClException.class);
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

    private static void assumeOcloc() {
        assumeTrue(Files.exists(Path.of("/usr/bin/ocloc")), "needs Intel's ocloc");
    }

    private static String printed(Device device) {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        device.setOutput(text);
        Context context = device.createContext();
        Kernel kernel = context.buildProgram("""
                        constant char named[] = "named";
                        kernel void print(int i, float f) {
                          printf("%d %hhd %hu %ld %c %.3f %g|", i, (char)i, (ushort)i, (long)i << 33, 'c', f, f / 3.0);
                          printf("%v3hhd %v2hx %v4d %v2ld|", (char3)(1, i, 3), (short2)(i, 2), (int4)i, (long2)(5, i));
                          printf("%v2hlf %v2lf %s %5.2s|", (float2)(f, 2), (double2)(1, f), "literal", named);
                          printf("plain|\\n");
                        }
                        """).createKernel("print");
        context.createQueue()
                .enqueue(kernel.setArguments(-7, 1.25f), NdRange.of(1))
                .await();
        return text.toString(UTF_8);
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

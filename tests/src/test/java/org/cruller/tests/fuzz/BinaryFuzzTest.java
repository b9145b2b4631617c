package org.cruller.tests.fuzz;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.cruller.backend.BuildException;
import org.cruller.backend.CompiledProgram;
import org.cruller.backend.abi.Size3;
import org.cruller.backend.binary.Decoder;
import org.cruller.backend.binary.Encoder;
import org.cruller.backend.exec.KernelDump;
import org.cruller.backend.exec.KernelException;
import org.cruller.backend.frontend.ClangCompiler;
import org.cruller.runtime.Buffer;
import org.cruller.runtime.CommandQueue;
import org.cruller.runtime.Context;
import org.cruller.runtime.Device;
import org.cruller.runtime.ErrorCode;
import org.cruller.runtime.Kernel;
import org.cruller.runtime.NdRange;
import org.cruller.runtime.OpenClException;
import org.cruller.runtime.Program;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Program binaries and kernel images whose checksums are right, and whose content is not. */
class BinaryFuzzTest extends OnDevice {
    private static final String SOURCE = """
            constant int numbers[] = {1, 2, 3};
            constant int *constant places[] = {numbers + 2, numbers};
            global int total = 5;
            __attribute__((intel_reqd_sub_group_size(8))) kernel void run(global int *p, float2 v) {
              local int shared[16];
              int own[8], i = get_local_id(0);
              for (int j = 0; j < (p[i] & 7); j++) own[j] = *places[j & 1] * exp(v.y);
              shared[i] = own[p[1]] / (i - 3);
              barrier(CLK_LOCAL_MEM_FENCE);
              if (sub_group_any(shared[15 - i])) p[get_global_id(0)] = atomic_add(&total, i);
              if (p[2] > 9) printf("%d %s", i, "items");
            }
            """;
    private static final String OPTIONS = "-cl-std=CL2.0";

    private final CompiledProgram sample =
            ClangCompiler.fromEnvironment(System.getenv()).build(SOURCE, OPTIONS);

    BinaryFuzzTest() throws BuildException {}

    @Test
    void shouldLoadOrRefuseAProgram() {
        try (Device device = open()) {
            Context context = device.createContext();
            Fuzzer.run(
                    10_000,
                    random -> random.nextInt(4) == 0
                            ? Envelopes.mutate(sample.binary(), random)
                            : withImage(Envelopes.mutate(sample.kernelImage("run"), random)),
                    binary -> loads(context, binary));
        }
    }

    @Test
    void shouldGenerateCodeOfAVerifiedImageOrSayWhyNot() {
        Fuzzer.run(400, this::verifiedImage, image -> {
            try {
                return !KernelDump.dump(image, new Size3(16, 1, 1), KernelDump.Stage.VECTOR, Map.of())
                        .isEmpty();
            } catch (KernelException e) {
                return Fuzzer.refusedWith(e.getMessage());
            }
        });
    }

    /** Each try runs LLVM. Code that went astray would end the JVM, or change the words beside the buffer. */
    @Test
    @Tag("long")
    void shouldKeepAVerifiedImageWithinItsBuffers() {
        try (Device device = open("CRULLER_TIMEOUT", "0.2", "CRULLER_CACHE_SIZE", "0")) {
            device.setOutput(OutputStream.nullOutputStream());
            Context context = device.createContext();
            CommandQueue queue = context.createQueue();
            int[] before = new Random(1).ints(96).toArray();
            Fuzzer.run(300, this::verifiedImage, image -> {
                try (Buffer whole = context.createBuffer(before);
                        Buffer middle = whole.createSubBuffer(128, 128)) {
                    boolean hasRun = runs(queue, withImage(image), middle);
                    int[] after = new int[before.length];
                    queue.read(whole, after);
                    System.arraycopy(before, 32, after, 32, 32);
                    assertThat(after).isEqualTo(before);
                    return hasRun;
                }
            });
        }
    }

    @Test
    void shouldLinkOrRefuseAnObject() {
        try (Device device = open("CRULLER_CACHE_SIZE", "0")) {
            Context context = device.createContext();
            Program object = context.createProgram(SOURCE);
            object.compile(OPTIONS, Map.of());
            Fuzzer.run(30, random -> Envelopes.mutate(object.binary(), random), binary -> {
                try (Program loaded = context.createProgram(binary)) {
                    context.linkProgram("", List.of(loaded)).close();
                    return true;
                } catch (OpenClException e) {
                    assertThat(e.code()).isIn(ErrorCode.INVALID_BINARY, ErrorCode.LINK_PROGRAM_FAILURE);
                    return Fuzzer.refusedWith(e.getMessage());
                }
            });
        }
    }

    @Test
    void shouldLoadOrRefuseAZebin() {
        assumeTrue(Files.exists(Path.of("/usr/bin/ocloc")), "needs Intel's ocloc");
        try (Device device = open("CRULLER_GEN9", "1")) {
            Context context = device.createContext();
            byte[] binary = context.buildProgram("""
                    constant int table[] = {3, 1, 4, 1, 5};
                    kernel void run(global int *p, local int *q, int n) { q[n] = table[p[0]]; p[get_global_id(0)] = *q; }
                    """).binary();
            Fuzzer.run(2000, random -> Envelopes.mutate(binary, random), changed -> loads(context, changed));
        }
    }

    private static boolean loads(Context context, byte[] binary) {
        try (Program program = context.createProgram(binary)) {
            program.build("");
            return true;
        } catch (OpenClException e) {
            assertThat(e.code()).isEqualTo(ErrorCode.INVALID_BINARY);
            return Fuzzer.refusedWith(e.getMessage());
        }
    }

    private static boolean runs(CommandQueue queue, byte[] binary, Buffer buffer) {
        try (Program program = queue.context().createProgram(binary);
                Kernel kernel = program.createKernels().getFirst()) {
            queue.enqueue(
                            kernel.setArguments(buffer, new float[2]),
                            NdRange.of(32).withLocal(16))
                    .await();
            return true;
        } catch (OpenClException e) {
            return Fuzzer.refusedWith(e.getMessage());
        }
    }

    private byte[] verifiedImage(Random random) {
        return IrMutator.mutate(sample.kernelImage("run"), random);
    }

    /** The sample with another image for its kernel. */
    private byte[] withImage(byte[] image) {
        Decoder in = Envelopes.open(sample.binary());
        Encoder out = new Encoder();
        out.number(in.count());
        in.bytes();
        out.bytes(image);
        out.number(in.count());
        out.number(in.number());
        // The variables keep their size, and lose their first values and their pointers.
        out.number(0);
        out.number(0);
        return Envelopes.reseal(sample.binary(), out.toBytes());
    }
}

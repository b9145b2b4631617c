package org.cruller.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import org.cruller.intel.dump.BatchFile;
import org.cruller.intel.dump.Decoded;
import org.cruller.runtime.Buffer;
import org.cruller.runtime.Device;
import org.cruller.runtime.NdRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The driver log and the saved batches. */
class LogTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource
    void shouldRepeatALogExactly(Workload.Kind kind) throws IOException {
        String log = repeatableLog(kind, "first log");

        assertThat(log)
                .contains("\n  GEM_CREATE(size=4096, handle=0) = 0 {handle=1}\n")
                .contains("\ndriver.alloc(name=\"buffer\", size=40) = buffer#")
                .contains("\ngpgpu#1.flush()\n")
                .isEqualTo(repeatableLog(kind, "second log"));
    }

    @Test
    void shouldSaveABatchWithItsState() throws IOException {
        Batch batch = new Batch(BatchFile.read(saveBatch()).commands());

        batch.assertInOrder("STATE_BASE_ADDRESS", "GPGPU_WALKER", "MI_BATCH_BUFFER_END")
                .assertField("GPGPU_WALKER", "end_x", 3)
                .assertField("RENDER_SURFACE_STATE", "bytes", 24)
                .assertField("PAYLOAD", "global_size_x", 6);
        assertThat(batch.only("KERNEL").text()).startsWith("run");
        assertThat(batch.all("ARGUMENT").getLast().field("value")).isEqualTo(42);
        assertThat(batch.all("UNDECODABLE")).map(Decoded::text).isEmpty();
    }

    @Test
    void shouldNameWhatIsWrongWithAFile() throws IOException {
        byte[] good = Files.readAllBytes(saveBatch());

        assertRefused(Arrays.copyOf(good, good.length - 1), "is cut short");
        assertRefused(changed(good, 0), "is not a batch");
        assertRefused(changed(good, 7), "has format 2, and this release reads format 1");
        assertRefused(changed(good, 1000), "checksum is wrong");
    }

    @Test
    void shouldRefuseAFolderThatIsAFile() throws IOException {
        Path file = Files.createFile(folder.resolve("file"));

        assertThatThrownBy(() -> Device.open(Map.of("CRULLER_DUMP_BATCHES", file.toString())))
                .hasMessageContaining("CRULLER_DUMP_BATCHES: " + file + " is no folder");
    }

    private String repeatableLog(Workload.Kind kind, String name) throws IOException {
        Path file = folder.resolve(name);
        try (TestDevice gpu = new TestDevice(Map.of("CRULLER_LOG_DRIVER", file.toString(), "CRULLER_REPEATABLE", "1"));
                Workload workload = new Workload(gpu.device())) {
            gpu.device().setOutput(OutputStream.nullOutputStream());
            workload.run();
            workload.enqueue(kind);
        }
        return Files.readString(file);
    }

    private Path saveBatch() {
        try (TestDevice gpu = new TestDevice(Map.of("CRULLER_DUMP_BATCHES", folder + "/new folder"));
                Buffer buffer = gpu.context().createBuffer(24)) {
            String source = "kernel void run(global int *p, int n) { p[get_global_id(0)] = n; }";
            Kernels.enqueue(gpu.queue(), source, NdRange.of(6).withLocal(2), buffer, 42);
        }
        return folder.resolve("new folder/000001.batch");
    }

    private static byte[] changed(byte[] bytes, int index) {
        byte[] copy = bytes.clone();
        copy[index]++;
        return copy;
    }

    private void assertRefused(byte[] bytes, String reason) throws IOException {
        Path file = Files.write(folder.resolve("bad.batch"), bytes);
        assertThatThrownBy(() -> BatchFile.read(file)).hasMessageContainingAll("bad.batch", reason);
    }
}

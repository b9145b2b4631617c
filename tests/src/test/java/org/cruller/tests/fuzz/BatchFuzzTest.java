package org.cruller.tests.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.zip.CRC32;
import org.cruller.backend.abi.Size3;
import org.cruller.intel.dump.BatchFile;
import org.cruller.intel.dump.BatchSetting;
import org.cruller.intel.dump.Decoded;
import org.cruller.intel.dump.SavedBatch;
import org.cruller.intel.gen9.BatchWriter;
import org.cruller.runtime.Context;
import org.cruller.runtime.Device;
import org.cruller.runtime.Kernel;
import org.cruller.runtime.NdRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Saved batches whose checksum is right. The emulator's own tests damage the batches that it runs. */
class BatchFuzzTest extends OnDevice {
    @TempDir
    Path folder;

    @Test
    void shouldDecodeOrRefuseAFile() throws IOException {
        byte[] sample = saveBatch();
        Fuzzer.run(3000, random -> mutate(sample, random), bytes -> {
            try {
                String text = BatchFile.read(Files.write(folder.resolve("changed"), bytes))
                        .commands()
                        .toString();
                assertThat(text).isNotBlank().doesNotContain("java.");
                return true;
            } catch (IOException e) {
                return Fuzzer.refusedWith(e.getMessage());
            }
        });
    }

    @Test
    void shouldStopDecodingWalkersThatNameLargeStateAgainAndAgain() {
        MemorySegment memory = MemorySegment.ofArray(new byte[1 << 20]);
        BatchWriter batch = new BatchWriter((int) memory.byteSize());
        for (int i = 0; i < 16_000; i++) {
            batch.walker(0, 130_000, 1, Size3.ZERO, Size3.ONE);
        }
        batch.copyTo(memory, 0);
        BatchSetting setting = new BatchSetting(
                0, new BatchSetting.Heaps(0, 0, 0, 0, 0), List.of(new BatchSetting.Listed(0, memory.byteSize())));

        List<Decoded> commands = SavedBatch.capture(setting, page -> memory.asSlice(page, SavedBatch.PAGE_BYTES))
                .commands();

        assertThat(commands.getLast().text()).contains("more than 64 MiB");
    }

    private byte[] saveBatch() throws IOException {
        try (Device device = open("CRULLER_DUMP_BATCHES", folder.toString())) {
            Context context = device.createContext();
            Kernel kernel = context.buildProgram("kernel void run(global int *p, long2 n) { *p = n.x; }")
                    .createKernel("run");
            context.createQueue().enqueue(kernel.setArguments(context.createBuffer(4), new long[2]), NdRange.of(1));
        }
        return Files.readAllBytes(folder.resolve("000001.batch"));
    }

    /** Most of the pages are zeros, so the changes are near bytes that are not. */
    private static byte[] mutate(byte[] sample, Random random) {
        ByteBuffer file = ByteBuffer.wrap(sample.clone());
        int length = sample.length - Integer.BYTES;
        for (int left = 1 + random.nextInt(4); left > 0; ) {
            int at = random.nextInt(random.nextInt(4) == 0 ? 128 : length - 16);
            if (sample[at + 8] != 0) {
                file.put(at, Arrays.copyOf(Fuzzer.mutate(Arrays.copyOfRange(sample, at, at + 16), random), 16));
                left--;
            }
        }
        CRC32 checksum = new CRC32();
        checksum.update(file.array(), 0, length);
        return file.putInt(length, (int) checksum.getValue()).array();
    }
}

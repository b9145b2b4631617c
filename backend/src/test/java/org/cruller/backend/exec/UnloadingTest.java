package org.cruller.backend.exec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.cruller.backend.exec.NativeCall.call;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import org.cruller.backend.cache.EntryFile;
import org.cruller.backend.codegen.Effort;
import org.cruller.backend.codegen.NativeCompiler;
import org.cruller.backend.toolchain.Toolchain;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class UnloadingTest {
    @Test
    void shouldTellApartLibrariesWhoseFilesAreGone() throws IOException {
        MemorySegment one = load(new EntryFile(library(1), null));
        MemorySegment two = load(new EntryFile(library(2), Path.of("target/evicted")));

        assertThat(call(one, 0, 0, 0, 0, 0)).isEqualTo(1);
        assertThat(call(two, 0, 0, 0, 0, 0)).isEqualTo(2);
    }

    @Test
    @Timeout(120)
    void shouldUnloadWhatIsNoLongerRecent() throws Exception {
        EntryFile library = new EntryFile(library(7), null);
        RecentKernels<Integer, MemorySegment> recent = new RecentKernels<>();
        for (int i = 0; i < 1500; i++) {
            recent.put(i, load(library));
            assertThat(recent.get(0)).isNotNull();
        }

        // Another thread unloads what the collector has found.
        while (loadedFromMemory() > 512 + 256 + 16) {
            Thread.sleep(10);
        }
        assertThat(recent.get(1)).isNull();
        assertThat(call(recent.get(0), 0, 0, 0, 0, 0)).isEqualTo(7);
    }

    private static long loadedFromMemory() throws IOException {
        return Files.readAllLines(Path.of("/proc/self/maps")).stream()
                .filter(line -> line.contains("r-xp") && line.contains("memfd:cruller-kernel"))
                .count();
    }

    private static MemorySegment load(EntryFile library) throws IOException {
        return SharedObjects.load(library).findOrThrow("answer");
    }

    private static byte[] library(int answer) throws IOException {
        try (NativeCompiler llvm = new NativeCompiler(Toolchain.locate(), Effort.QUICK)) {
            return llvm.compile("""
                    target datalayout = "e-m:e-i64:64-n8:16:32:64-S128"
                    target triple = "x86_64-unknown-linux-gnu"
                    define i64 @answer() { ret i64 %d }
                    """.formatted(answer));
        }
    }
}

package org.cruller.emulator;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MemoryLimitTest {
    @TempDir
    Path root;

    @ParameterizedTest
    @CsvSource({
        "0::/a/b, a/b/memory.max, 4096, 4096",
        "0::/a/b, a/memory.max, 4096, 4096",
        "0::/a/b, a/b/memory.max, max, 1024000",
        "0::/a/b, c/memory.max, 4096, 1024000",
        "4:memory:/outside/container, memory/memory.limit_in_bytes, 8192, 8192",
        "4:memory:/, memory/memory.limit_in_bytes, 9223372036854771712, 1024000"
    })
    void shouldTakeTheLeastLimitThatApplies(String group, String file, String limit, long expected) throws IOException {
        write("proc/meminfo", "MemTotal:       1000 kB\nMemFree: 1 kB");
        write("proc/self/cgroup", "1:cpu:/c\n" + group);
        write("sys/fs/cgroup/" + file, limit);

        assertThat(MemoryLimit.bytes(root.toFile())).isEqualTo(expected);
    }

    private void write(String name, String text) throws IOException {
        Files.createDirectories(root.resolve(name).getParent());
        Files.writeString(root.resolve(name), text + "\n");
    }
}

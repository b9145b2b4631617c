package org.cruller.backend.toolchain;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PackedToolsTest {
    @Test
    void shouldUnpackWhatTheBuildHasOnce(@TempDir Path cache) throws IOException {
        Map<String, String> environment = Map.of("CRULLER_CACHE_DIR", cache.toString());
        Path built = Toolchain.locate().folder();

        Path unpacked = PackedTools.unpack(environment);

        assertThat(unpacked).startsWith(cache);
        assertThat(unpacked.toFile().list())
                .containsExactlyInAnyOrder(built.toFile().list());
        for (String name : built.toFile().list()) {
            assertThat(Files.mismatch(built.resolve(name), unpacked.resolve(name)))
                    .as(name)
                    .isEqualTo(-1);
        }
        assertThat(unpacked.resolve("clang")).isExecutable();

        Path mark = Files.createFile(unpacked.resolve("mark"));
        assertThat(PackedTools.unpack(environment)).isEqualTo(unpacked);
        assertThat(mark).exists();
    }
}

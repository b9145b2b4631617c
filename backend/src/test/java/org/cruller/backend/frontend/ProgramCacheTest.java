package org.cruller.backend.frontend;

import static org.cruller.backend.frontend.Programs.stored;
import static org.cruller.backend.frontend.Programs.storing;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.cruller.backend.BuildException;
import org.cruller.backend.CompiledProgram;
import org.cruller.backend.cache.DiskCache;
import org.cruller.backend.toolchain.Toolchain;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProgramCacheTest {
    @TempDir
    Path folder;

    @Test
    void shouldGiveTheSameProgramAndLogWithoutClang() throws BuildException {
        String source = "#warning careful\n" + storing("1");
        CompiledProgram built = compiler(Duration.ofMinutes(1)).build(source, "");
        // No clang can finish in no time.
        CompiledProgram cached = compiler(Duration.ZERO).build(source, "");
        assertArrayEquals(built.binary(), cached.binary());
        assertEquals(built.kernels(), cached.kernels());
        assertEquals(built.log(), cached.log());
    }

    @Test
    void shouldTellOptionsApart() throws BuildException {
        assertEquals(List.of(1L), build(storing("N"), "-DN=1"));
        assertEquals(List.of(2L), build(storing("N"), "-DN=2"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"#include <n.h>", "#  inc\\\nlude \"n.h\"", "%:/**/include <n.h>", "#import <n.h>"})
    void shouldNoticeAHeaderThatChangesOrIsShadowed(String directive) throws Exception {
        Path first = Files.createDirectory(folder.resolve("first"));
        String source = directive + "\n" + storing("N");
        String options = "-I '" + first + "' -I '" + folder + "'";
        for (long n = 1; n <= 3; n++) {
            Files.writeString((n < 3 ? folder : first).resolve("n.h"), "#define N " + n);
            assertEquals(List.of(n), build(source, options));
        }
    }

    @Test
    void shouldNoticeAHeaderThatAppears() throws Exception {
        String source = "#if __has_include(<n.h>)\n" + storing("1") + "#else\n" + storing("0") + "#endif\n";
        assertEquals(List.of(0L), build(source, "-I '" + folder + "'"));
        Files.writeString(folder.resolve("n.h"), "");
        assertEquals(List.of(1L), build(source, "-I '" + folder + "'"));
    }

    @Test
    void shouldNotKeepAProgramThatTellsTheTime() throws BuildException {
        build(storing("__TIME__[7]"), "");
        assertThrows(BuildException.class, () -> compiler(Duration.ZERO).build(storing("__TIME__[7]"), ""));
    }

    private List<Long> build(String source, String options) throws BuildException {
        return stored(compiler(Duration.ofMinutes(1)).build(source, options));
    }

    private ClangCompiler compiler(Duration limit) {
        DiskCache cache = DiskCache.fromEnvironment(Map.of("CRULLER_CACHE_DIR", folder + "/cache"));
        return new ClangCompiler(Toolchain.locate(), cache, limit);
    }
}

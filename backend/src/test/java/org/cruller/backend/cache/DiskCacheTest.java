package org.cruller.backend.cache;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DiskCacheTest {
    private static final CacheKey KEY = CacheKey.of("a", "bc");
    private static final byte[] BYTES = {1, 2, 3};

    @TempDir
    Path folder;

    @Test
    void shouldShareEntriesByKey() {
        cache("1M").put(KEY, BYTES);
        assertArrayEquals(BYTES, cache("1M").get(CacheKey.of("a", "bc")));
        assertNull(cache("1M").get(CacheKey.of("ab", "c")));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 3, 6, 8})
    void shouldMissAnEntryOfTheWrongLength(int length) throws IOException {
        Path file = cache("1M").putFile(KEY, BYTES).path();
        Files.write(file, Arrays.copyOf(Files.readAllBytes(file), length));
        assertNull(cache("1M").get(KEY));
    }

    @Test
    void shouldNotTrustAFolderThatOthersCanWrite() throws IOException {
        Path entries = cache("1M").putFile(KEY, BYTES).path().getParent();
        Files.setPosixFilePermissions(entries, PosixFilePermissions.fromString("rwxrwxrwx"));
        assertNull(cache("1M").get(KEY));
    }

    @Test
    void shouldEvictWhatWasUsedLongestAgo() throws IOException {
        DiskCache cache = cache("32K");
        for (int i = 0; i < 9; i++) {
            Path file = cache.putFile(CacheKey.of("entry" + i), BYTES).path();
            Files.setLastModifiedTime(file, FileTime.fromMillis(1000L * i));
            assertNotNull(cache.get(CacheKey.of("entry0")));
        }
        assertNull(cache.get(CacheKey.of("entry1")));
        assertNotNull(cache.get(CacheKey.of("entry8")));
    }

    @Test
    void shouldLendATemporaryFileWhenItCannotStore() throws IOException {
        Path path;
        try (EntryFile file = cache("0").putFile(KEY, BYTES)) {
            path = file.path();
            assertArrayEquals(BYTES, Files.readAllBytes(path));
        }
        assertFalse(Files.exists(path));
    }

    @Test
    void shouldNameABadSize() {
        assertEquals(
                "CRULLER_CACHE_SIZE must be a number of bytes, such as 500M or 2G, not 'lots'",
                assertThrows(IllegalArgumentException.class, () -> cache("lots"))
                        .getMessage());
    }

    private DiskCache cache(String size) {
        return DiskCache.fromEnvironment(Map.of("CRULLER_CACHE_DIR", folder.toString(), "CRULLER_CACHE_SIZE", size));
    }
}

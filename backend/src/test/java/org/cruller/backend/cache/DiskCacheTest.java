package org.cruller.backend.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.RandomAccessFile;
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
    void shouldGiveBackTheBytesWhenItCannotStore() {
        EntryFile entry = cache("0").putFile(KEY, BYTES);

        assertArrayEquals(BYTES, entry.bytes());
        assertNull(entry.path());
    }

    @Test
    void shouldMakeAFolderThatOnlyItsOwnerCanEnter() throws IOException {
        assertEquals(PosixFilePermissions.fromString("rwx------"), Files.getPosixFilePermissions(entries()));
    }

    @Test
    void shouldNotTrustAFolderOfAnotherUser() throws IOException {
        Path entries = entries();
        assumeTrue(Files.getAttribute(entries, "unix:uid").equals(0), "only root can give a folder away");
        Files.setAttribute(entries, "unix:uid", 12345);

        assertNull(cache("1M").get(KEY));
        assertNull(cache("1M").putFile(KEY, BYTES).path());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void shouldNotFollowALink(boolean isOfFolder) throws IOException {
        Path original = isOfFolder ? entries() : entries().resolve(KEY.fileName());
        Files.createSymbolicLink(original, Files.move(original, folder.resolve("elsewhere")));

        assertNull(cache("1M").get(KEY));
    }

    @Test
    void shouldNotReadAFolderThatHasTakenThePlaceOfItsOwn() throws IOException {
        Path entries = entries();
        PrivateFolder checked = PrivateFolder.under(folder);
        Files.move(entries, folder.resolve("moved"));
        entries();

        assertThrows(IOException.class, () -> checked.read(KEY.fileName(), 100));
        assertNull(checked.trustedPath(KEY.fileName()));
    }

    @Test
    void shouldKeepEntriesAndNameNoFileWhereOthersCouldSwapTheFolder() throws IOException {
        entries();
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwxrwx"));

        EntryFile entry = cache("1M").getFile(KEY);

        assertArrayEquals(BYTES, entry.bytes());
        assertNull(entry.path());
    }

    @Test
    void shouldNotReadAnEntryThatHasGrownHuge() throws IOException {
        try (RandomAccessFile file =
                new RandomAccessFile(entries().resolve(KEY.fileName()).toFile(), "rw")) {
            file.setLength(3L << 30);
        }

        assertNull(cache("8G").get(KEY));
    }

    @Test
    void shouldEvictWhatAKilledWriterLeftAndNothingForeign() throws IOException {
        Path partial = Files.write(entries().resolve(KEY.fileName() + ".123"), BYTES);
        Path foreign = Files.write(entries().resolve("notes"), BYTES);
        Files.setLastModifiedTime(partial, FileTime.fromMillis(0));
        Files.setLastModifiedTime(foreign, FileTime.fromMillis(0));

        for (int i = 0; i < 20; i++) {
            cache("32K").put(CacheKey.of("entry" + i), BYTES);
        }

        assertFalse(Files.exists(partial));
        assertArrayEquals(BYTES, Files.readAllBytes(foreign));
    }

    @Test
    void shouldStayWithinItsSizeIfItsTallyIsReplaced() throws IOException {
        Path entries = entries();
        Path target = Files.write(folder.resolve("target"), BYTES);

        for (int i = 0; i < 20; i++) {
            Files.delete(entries.resolve("tally"));
            Files.createSymbolicLink(entries.resolve("tally"), target);
            cache("32K").put(CacheKey.of("entry" + i), BYTES);
        }

        assertThat(entries.toFile().list()).hasSizeBetween(6, 9);
        assertArrayEquals(BYTES, Files.readAllBytes(target));
    }

    @Test
    void shouldNameABadSize() {
        assertEquals(
                "CRULLER_CACHE_SIZE must be a number of bytes, such as 500M or 2G, not 'lots'",
                assertThrows(IllegalArgumentException.class, () -> cache("lots"))
                        .getMessage());
    }

    /** Stores {@link #KEY}, and gives its folder. */
    private Path entries() {
        return cache("1M").putFile(KEY, BYTES).path().getParent();
    }

    private DiskCache cache(String size) {
        return DiskCache.fromEnvironment(Map.of("CRULLER_CACHE_DIR", folder.toString(), "CRULLER_CACHE_SIZE", size));
    }
}

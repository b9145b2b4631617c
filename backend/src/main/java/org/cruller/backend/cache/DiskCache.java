package org.cruller.backend.cache;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * Build results on disk, each a file of its bytes and then their checksum. Any number of threads and processes may
 * share it. Whatever goes wrong with the disk is only a miss.
 */
public final class DiskCache {
    private static final String DEFAULT_SIZE = "512M";
    private static final int FOLDER_OF_OWNER_ALONE = 0040700;
    private static final int KIND_AND_PERMISSIONS = 0170777;

    private final Path root;
    private final SizeCap cap;

    private DiskCache(Path root, SizeCap cap) {
        this.root = root;
        this.cap = cap;
    }

    /**
     * The cache in {@code CRULLER_CACHE_DIR}, or else in the user's cache folder, of at most {@code
     * CRULLER_CACHE_SIZE} bytes.
     *
     * @throws IllegalArgumentException if that size is not a number
     */
    public static DiskCache fromEnvironment(Map<String, String> environment) {
        String home = setting(environment, "HOME", System.getProperty("user.home"));
        String caches = setting(environment, "XDG_CACHE_HOME", home + "/.cache");
        return new DiskCache(
                Path.of(setting(environment, "CRULLER_CACHE_DIR", caches + "/cruller"))
                        .toAbsolutePath(),
                SizeCap.parse(setting(environment, "CRULLER_CACHE_SIZE", DEFAULT_SIZE)));
    }

    public byte @Nullable [] get(CacheKey key) {
        try {
            return read(privateFolder(), key);
        } catch (IOException e) {
            return null;
        }
    }

    /** The entry as a file whose checksum is right. */
    public @Nullable EntryFile getFile(CacheKey key) {
        try {
            Path folder = privateFolder();
            return read(folder, key) == null ? null : new EntryFile(folder.resolve(key.fileName()), false);
        } catch (IOException e) {
            return null;
        }
    }

    public void put(CacheKey key, byte[] bytes) {
        store(key, bytes);
    }

    /**
     * Stores an entry and gives its file, which is a temporary one if the cache cannot hold it.
     *
     * @throws IOException if not even a temporary file can be written
     */
    public EntryFile putFile(CacheKey key, byte[] bytes) throws IOException {
        Path stored = store(key, bytes);
        if (stored != null) {
            return new EntryFile(stored, false);
        }
        return new EntryFile(Files.write(Files.createTempFile("cruller-", ".so"), bytes), true);
    }

    private static byte @Nullable [] read(Path folder, CacheKey key) throws IOException {
        Path file = folder.resolve(key.fileName());
        byte[] stored = Files.readAllBytes(file);
        int length = stored.length - Integer.BYTES;
        if (length < 0 || ByteBuffer.wrap(stored).getInt(length) != checksum(key, stored, length)) {
            return null;
        }
        file.toFile().setLastModified(System.currentTimeMillis());
        return Arrays.copyOf(stored, length);
    }

    private @Nullable Path store(CacheKey key, byte[] bytes) {
        ByteBuffer stored = ByteBuffer.allocate(bytes.length + Integer.BYTES);
        stored.put(bytes).putInt(checksum(key, bytes, bytes.length));
        if (!cap.admits(stored.capacity())) {
            return null;
        }
        try {
            Path folder = privateFolder();
            Path file = folder.resolve(key.fileName());
            Path partial =
                    folder.resolve("partial-" + ThreadLocalRandom.current().nextLong(Long.MAX_VALUE));
            try {
                Files.move(Files.write(partial, stored.array()), file, ATOMIC_MOVE);
            } finally {
                partial.toFile().delete();
            }
            cap.added(folder, stored.capacity());
            return file;
        } catch (IOException e) {
            return null;
        }
    }

    /** Entries are code that we load, so they lie in a folder that only this user can enter. */
    private Path privateFolder() throws IOException {
        Object user = Files.getAttribute(Path.of("/proc/self"), "unix:uid");
        Path folder = root.resolve("user-" + user);
        if (!Files.exists(folder)) {
            Files.createDirectories(root);
            Files.createDirectories(
                    folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        }
        int mode = (Integer) Files.getAttribute(folder, "unix:mode", NOFOLLOW_LINKS);
        if ((mode & KIND_AND_PERMISSIONS) != FOLDER_OF_OWNER_ALONE
                || !user.equals(Files.getAttribute(folder, "unix:uid", NOFOLLOW_LINKS))) {
            throw new IOException(folder + " is not private to this user");
        }
        return folder;
    }

    private static int checksum(CacheKey key, byte[] bytes, int length) {
        CRC32 crc = new CRC32();
        crc.update(key.fileName().getBytes(US_ASCII));
        crc.update(bytes, 0, length);
        return (int) crc.getValue();
    }

    private static String setting(Map<String, String> environment, String name, String fallback) {
        String value = environment.getOrDefault(name, "");
        return value.isEmpty() ? fallback : value;
    }
}

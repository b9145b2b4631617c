package org.cruller.backend.cache;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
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
            return read(PrivateFolder.under(root), key);
        } catch (IOException e) {
            return null;
        }
    }

    /** As {@link #get}, with the entry's file. */
    public @Nullable EntryFile getFile(CacheKey key) {
        try {
            PrivateFolder folder = PrivateFolder.under(root);
            return new EntryFile(read(folder, key), folder.trustedPath(key.fileName()));
        } catch (IOException e) {
            return null;
        }
    }

    /**
     * A place for a folder of programs, which only this user can change. The cache neither counts nor evicts it.
     *
     * @throws IOException if there is no such place
     */
    public Path placeFor(String name) throws IOException {
        Path place = PrivateFolder.under(root).trustedPath(name);
        if (place == null) {
            throw new IOException("other users can change " + root);
        }
        return place;
    }

    public void put(CacheKey key, byte[] bytes) {
        store(key, bytes);
    }

    /** As {@link #put}, and gives the entry with its file. */
    public EntryFile putFile(CacheKey key, byte[] bytes) {
        PrivateFolder folder = store(key, bytes);
        return new EntryFile(bytes, folder == null ? null : folder.trustedPath(key.fileName()));
    }

    private byte[] read(PrivateFolder folder, CacheKey key) throws IOException {
        byte[] stored = folder.read(key.fileName(), cap.mostEntryBytes());
        int length = stored.length - Integer.BYTES;
        if (length < 0 || ByteBuffer.wrap(stored).getInt(length) != checksum(key, stored, length)) {
            throw new IOException("The entry is damaged");
        }
        folder.path().resolve(key.fileName()).toFile().setLastModified(System.currentTimeMillis());
        return Arrays.copyOf(stored, length);
    }

    /** Gives the folder, if the entry is there now. */
    private @Nullable PrivateFolder store(CacheKey key, byte[] bytes) {
        if (bytes.length > cap.mostEntryBytes() - Integer.BYTES) {
            return null;
        }
        ByteBuffer stored = ByteBuffer.allocate(bytes.length + Integer.BYTES);
        stored.put(bytes).putInt(checksum(key, bytes, bytes.length));
        try {
            PrivateFolder folder = PrivateFolder.under(root);
            // Counted first, so that what a killed process leaves behind is evicted like any entry.
            cap.makeRoom(folder.path(), stored.capacity());
            Path file = folder.path().resolve(key.fileName());
            Path partial = file.resolveSibling(
                    key.fileName() + "." + ThreadLocalRandom.current().nextLong(Long.MAX_VALUE));
            try {
                Files.move(Files.write(partial, stored.array(), CREATE_NEW), file, ATOMIC_MOVE);
            } finally {
                partial.toFile().delete();
            }
            return folder;
        } catch (IOException e) {
            return null;
        }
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

package org.cruller.backend.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import org.cruller.backend.binary.Sha256;
import org.jspecify.annotations.Nullable;

/** The name of a cache entry: a digest of everything that the entry depends on. */
public final class CacheKey {
    private static final int DIGEST_BYTES = 20;

    private final String fileName;

    private CacheKey(String fileName) {
        this.fileName = fileName;
    }

    /** The key for these inputs. {@code Toolchain.version()} should be one of them. */
    public static CacheKey of(String... parts) {
        StringBuilder joined = new StringBuilder();
        for (String part : parts) {
            joined.append(part.length()).append(':').append(part);
        }
        return new CacheKey(HexFormat.of().formatHex(Sha256.of(joined.toString().getBytes(UTF_8)), 0, DIGEST_BYTES));
    }

    /** Whether a file is an entry, or one that is being written. */
    static boolean isStartOf(String fileName) {
        return fileName.length() >= 2 * DIGEST_BYTES
                && fileName.chars().limit(2 * DIGEST_BYTES).allMatch(HexFormat::isHexDigit);
    }

    String fileName() {
        return fileName;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof CacheKey that && fileName.equals(that.fileName);
    }

    @Override
    public int hashCode() {
        return fileName.hashCode();
    }
}

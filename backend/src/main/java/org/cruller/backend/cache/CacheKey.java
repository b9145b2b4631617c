package org.cruller.backend.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;
import org.cruller.backend.binary.Sha256;
import org.jspecify.annotations.Nullable;

/** The name of a cache entry: a digest of everything that the entry depends on. */
public final class CacheKey {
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
        return new CacheKey(HexFormat.of().formatHex(Sha256.of(joined.toString().getBytes(UTF_8)), 0, 20));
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

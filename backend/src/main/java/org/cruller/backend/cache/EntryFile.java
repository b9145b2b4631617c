package org.cruller.backend.cache;

import java.nio.file.Path;

/**
 * A file that begins with an entry's bytes, for {@code dlopen}. Close it once it is loaded.
 *
 * @param temporary whether it stands in for a cache that cannot be written, and is deleted on closing
 */
public record EntryFile(Path path, boolean temporary) implements AutoCloseable {
    @Override
    public void close() {
        if (temporary) {
            path.toFile().delete();
        }
    }
}

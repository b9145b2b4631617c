package org.cruller.backend.cache;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * An entry, for {@code dlopen}.
 *
 * @param path a file that begins with the bytes and that no other user can replace, if there is one. Another process
 *     may evict it at any time
 */
@SuppressWarnings("ArrayRecordComponent") // Handed over once, never compared.
public record EntryFile(byte[] bytes, @Nullable Path path) {}

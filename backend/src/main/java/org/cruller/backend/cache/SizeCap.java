package org.cruller.backend.cache;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/**
 * Keeps a folder below a size by deleting the files that were used least recently. A tally file grows by a byte for
 * each block written, so that any process knows the total without listing the folder.
 */
final class SizeCap {
    private static final int BLOCK_BYTES = 4096;
    private static final int MOST_ENTRY_BYTES = 256 << 20;
    private static final String TALLY = "tally";

    /** The one that was used last comes first. A comparator would cost a new cache's first build milliseconds to link. */
    private record Entry(File file, long lastUsed, int blocks) implements Comparable<Entry> {
        @Override
        public int compareTo(Entry other) {
            return Long.compare(other.lastUsed, lastUsed);
        }
    }

    private final long limitBytes;

    private SizeCap(long limitBytes) {
        this.limitBytes = limitBytes;
    }

    /** Reads a number of bytes, which may end in K, M or G. */
    static SizeCap parse(String text) {
        String size = text.strip().toUpperCase(Locale.ROOT);
        int unit = size.isEmpty() ? 0 : "KMG".indexOf(size.charAt(size.length() - 1)) + 1;
        try {
            long count = Long.parseUnsignedLong(size, 0, size.length() - Math.min(unit, 1), 10);
            return new SizeCap(Math.multiplyExact(count < 0 ? Long.MAX_VALUE : count, 1L << (10 * unit)));
        } catch (NumberFormatException | ArithmeticException e) {
            throw new IllegalArgumentException(
                    "CRULLER_CACHE_SIZE must be a number of bytes, such as 500M or 2G, not '" + text + "'", e);
        }
    }

    /** The largest entry that would outlast the next eviction. */
    long mostEntryBytes() {
        return Math.min(keptBlocks() * BLOCK_BYTES, MOST_ENTRY_BYTES);
    }

    /** Counts an entry that is about to be written, and evicts others if it would not fit. */
    void makeRoom(Path folder, long bytes) throws IOException {
        Path tally = folder.resolve(TALLY);
        // Only a listing tells what is there once the tally has been deleted or damaged.
        if (Files.isRegularFile(tally, NOFOLLOW_LINKS)
                && Files.size(tally) + blocks(bytes) <= limitBytes / BLOCK_BYTES) {
            Files.write(tally, new byte[blocks(bytes)], APPEND, NOFOLLOW_LINKS);
        } else {
            Files.deleteIfExists(tally);
            Files.write(tally, new byte[evict(folder) + blocks(bytes)], CREATE, APPEND, NOFOLLOW_LINKS);
        }
    }

    /** Gives the blocks that are left. */
    private int evict(Path folder) {
        List<Entry> entries = new ArrayList<>();
        File[] files = folder.toFile().listFiles();
        for (File file : files == null ? new File[0] : files) {
            if (CacheKey.isStartOf(file.getName())) {
                entries.add(new Entry(file, file.lastModified(), blocks(file.length())));
            }
        }
        Collections.sort(entries);
        long seen = 0;
        int kept = 0;
        for (Entry entry : entries) {
            seen += entry.blocks();
            if (seen <= keptBlocks() || !entry.file().delete()) {
                kept += entry.blocks();
            }
        }
        return kept;
    }

    /** An eviction frees a quarter of the space, so that it is rare. */
    private long keptBlocks() {
        return limitBytes / BLOCK_BYTES * 3 / 4;
    }

    private static int blocks(long bytes) {
        return (int) Math.ceilDiv(bytes, BLOCK_BYTES);
    }
}

package org.cruller.backend.cache;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/**
 * Keeps a folder below a size by deleting the files that were used least recently. A tally file grows by a byte for
 * each block written, so that any process knows the total without listing the folder.
 */
final class SizeCap {
    private static final int BLOCK_BYTES = 4096;
    private static final String TALLY = "tally";

    private record Entry(File file, long lastUsed, int blocks) {}

    private final long limitBytes;

    SizeCap(long limitBytes) {
        this.limitBytes = limitBytes;
    }

    /** Reads a number of bytes, which may end in K, M or G. */
    static SizeCap parse(String text) {
        String size = text.strip().toUpperCase(Locale.ROOT);
        int unit = size.isEmpty() ? 0 : "KMG".indexOf(size.charAt(size.length() - 1)) + 1;
        try {
            long count = Long.parseUnsignedLong(size, 0, size.length() - Math.min(unit, 1), 10);
            return new SizeCap(Math.multiplyExact(count, 1L << (10 * unit)));
        } catch (NumberFormatException | ArithmeticException e) {
            throw new IllegalArgumentException(
                    "CRULLER_CACHE_SIZE must be a number of bytes, such as 500M or 2G, not '" + text + "'", e);
        }
    }

    /** Whether an entry of this size would outlast the next eviction. */
    boolean admits(long bytes) {
        return blocks(bytes) <= keptBlocks();
    }

    void added(Path folder, long bytes) throws IOException {
        Path tally = folder.resolve(TALLY);
        Files.write(tally, new byte[blocks(bytes)], CREATE, APPEND);
        if (Files.size(tally) > limitBytes / BLOCK_BYTES) {
            Files.write(tally, new byte[evict(folder)]);
        }
    }

    private int evict(Path folder) {
        List<Entry> entries = new ArrayList<>();
        File[] files = folder.toFile().listFiles();
        for (File file : files == null ? new File[0] : files) {
            if (!file.getName().equals(TALLY)) {
                entries.add(new Entry(file, file.lastModified(), blocks(file.length())));
            }
        }
        entries.sort(Comparator.comparingLong(Entry::lastUsed).reversed());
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

package org.cruller.emulator;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** How much memory this process may have. The JDK's management beans know too, but take long to load. */
final class MemoryLimit {
    private MemoryLimit() {}

    /** The least of the machine's memory and the limits of the process's control groups, read under {@code root}. */
    static long bytes(File root) {
        try {
            String total = read(new File(root, "proc/meminfo"));
            long bytes = Long.parseLong(total.substring(total.indexOf(':') + 1, total.indexOf(" kB"))
                            .strip())
                    << 10;
            // Each line is "number:controllers:path", with no controllers in version 2.
            for (String line : readIfThere(new File(root, "proc/self/cgroup")).split("\n", -1)) {
                String[] fields = line.split(":", 3);
                if (fields.length == 3 && fields[1].isEmpty()) {
                    bytes = least(bytes, new File(root, "sys/fs/cgroup"), fields[2], "memory.max");
                } else if (fields.length == 3 && fields[1].equals("memory")) {
                    bytes = least(bytes, new File(root, "sys/fs/cgroup/memory"), fields[2], "memory.limit_in_bytes");
                }
            }
            return bytes;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Every group above counts too, and a container sees its own as the top one. */
    private static long least(long bytes, File mount, String group, String name) throws IOException {
        long least = bytes;
        for (File path = new File(group); path != null; path = path.getParentFile()) {
            String limit =
                    readIfThere(new File(new File(mount, path.getPath()), name)).strip();
            if (!limit.isEmpty() && !limit.equals("max")) {
                least = Math.min(least, Long.parseLong(limit));
            }
        }
        return least;
    }

    private static String readIfThere(File file) throws IOException {
        return file.canRead() ? read(file) : "";
    }

    private static String read(File file) throws IOException {
        try (InputStream in = new FileInputStream(file)) {
            return new String(in.readAllBytes(), US_ASCII);
        }
    }
}

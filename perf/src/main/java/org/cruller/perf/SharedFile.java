package org.cruller.perf;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.FileLock;
import java.util.Arrays;

/** A document that several processes add parts to. It is whole after each addition: header, parts and trailer. */
final class SharedFile {
    private final String path;
    private final String header;
    private final String separator;
    private final String trailer;
    private boolean hasFailed;

    /** @param trailer also tells such a document from any other file, which is never changed */
    SharedFile(String path, String header, String separator, String trailer) {
        this.path = path;
        this.header = header;
        this.separator = separator;
        this.trailer = trailer;
    }

    /** The first failure gets a message and ends all writing, since the program must go on. */
    void add(String part) {
        // A file's lock is the whole process's, and is not granted to an interrupted thread.
        synchronized (SharedFile.class) {
            boolean interrupted = Thread.interrupted();
            try {
                if (!hasFailed) {
                    insert(part);
                }
            } catch (IOException e) {
                hasFailed = true;
                Console.warn("cannot write " + e.getMessage());
            } finally {
                if (interrupted) {
                    Thread.currentThread().interrupt();
                }
            }
        }
    }

    private void insert(String part) throws IOException {
        try (RandomAccessFile file = new RandomAccessFile(path, "rw");
                FileLock _ = file.getChannel().lock()) {
            boolean isFirst = file.length() == 0;
            if (!isFirst) {
                seekTrailer(file);
            }
            file.write(((isFirst ? header : separator) + part + trailer).getBytes(UTF_8));
        }
    }

    private void seekTrailer(RandomAccessFile file) throws IOException {
        byte[] expected = trailer.getBytes(UTF_8);
        byte[] found = new byte[expected.length];
        long start = file.length() - expected.length;
        if (start >= 0) {
            file.seek(start);
            file.readFully(found);
        }
        if (!Arrays.equals(found, expected)) {
            throw new IOException(path + " (it holds something else, which would be lost)");
        }
        file.seek(start);
    }
}

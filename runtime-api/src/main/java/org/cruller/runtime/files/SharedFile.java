package org.cruller.runtime.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.FileLock;
import java.util.Arrays;

/** A document that several processes add parts to. It is whole after each addition: header, parts and trailer. */
public final class SharedFile {
    private final String path;
    private final String header;
    private final String separator;
    private final String trailer;

    /** @param trailer also tells such a document from any other file, which is never changed */
    public SharedFile(String path, String header, String separator, String trailer) {
        this.path = path;
        this.header = header;
        this.separator = separator;
        this.trailer = trailer;
    }

    /** An empty part only makes sure that the file is such a document. */
    public void add(String part) throws IOException {
        // A file's lock is the whole process's, and is not granted to an interrupted thread.
        synchronized (SharedFile.class) {
            boolean interrupted = Thread.interrupted();
            try {
                insert(part);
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
            if (file.length() == 0) {
                file.write((header + part + trailer).getBytes(UTF_8));
                return;
            }
            seekTrailer(file);
            boolean needsSeparator = !part.isEmpty() && file.getFilePointer() > header.getBytes(UTF_8).length;
            file.write(((needsSeparator ? separator : "") + part + trailer).getBytes(UTF_8));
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

package org.cruller.backend.toolchain;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** What Linux tells of a running process. One that has just ended holds nothing and waits for nothing. */
final class ProcessState {
    private static final long PAGE_BYTES = 4096;

    private ProcessState() {}

    static long residentBytes(Process process) {
        String sizes = read(process, "statm");
        return sizes.isEmpty() ? 0 : Long.parseLong(sizes.split(" ", 3)[1]) * PAGE_BYTES;
    }

    /** Whether it sleeps in a read of an empty pipe. */
    static boolean awaitsInput(Process process) {
        return read(process, "wchan").endsWith("pipe_read");
    }

    private static String read(Process process, String name) {
        try {
            return Files.readString(Path.of("/proc", Long.toString(process.pid()), name));
        } catch (IOException e) {
            return "";
        }
    }
}

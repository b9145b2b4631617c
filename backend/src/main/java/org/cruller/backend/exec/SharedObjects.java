package org.cruller.backend.exec;

import static org.cruller.backend.exec.NativeCall.call;
import static org.cruller.backend.exec.NativeCall.libc;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.SymbolLookup;
import java.nio.file.Files;
import java.nio.file.Path;
import org.cruller.backend.cache.EntryFile;

/** Loads machine code. It is unloaded once nothing refers to its symbols. */
final class SharedObjects {
    private static final int MFD_CLOEXEC = 1;

    private SharedObjects() {}

    /** Prefers the cache's file, in which {@code perf} and {@code gdb} find the kernel's name. */
    static SymbolLookup load(EntryFile library) throws IOException {
        Path path = library.path();
        try {
            return path == null ? loadFromMemory(library.bytes()) : SymbolLookup.libraryLookup(path, Arena.ofAuto());
        } catch (IllegalArgumentException e) {
            // Another process has evicted the file, or its file system is mounted noexec.
            return loadFromMemory(library.bytes());
        }
    }

    /** Needs no room on any disk, and leaves nothing behind if the process is killed. */
    private static SymbolLookup loadFromMemory(byte[] bytes) throws IOException {
        int descriptor;
        try (Arena arena = Arena.ofConfined()) {
            long name = arena.allocateFrom("cruller-kernel").address();
            descriptor = (int) call(libc("memfd_create"), name, MFD_CLOEXEC, 0, 0, 0);
        }
        if (descriptor < 0) {
            throw new IOException("memfd_create failed: the process may have run out of descriptors");
        }
        try {
            Path file = Files.write(Path.of("/proc/self/fd/" + descriptor), bytes);
            // dlopen knows libraries by name, and descriptors are used again. So the path spells out the inode.
            String inode = Long.toBinaryString((Long) Files.getAttribute(file, "unix:ino"));
            String unique = "/proc/self/fd/" + inode.replace("0", "/").replace("1", "./") + descriptor;
            return SymbolLookup.libraryLookup(unique, Arena.ofAuto());
        } catch (IllegalArgumentException e) {
            throw new IOException("dlopen refuses the machine code", e);
        } finally {
            call(libc("close"), descriptor, 0, 0, 0, 0);
        }
    }
}

package org.cruller.backend.toolchain;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The folder of clang, llvm-as and lld. They run in child processes, so they cannot harm or clash with the host. */
public final class Toolchain {
    private final Path backend;
    private final Path folder;

    private Toolchain(Path backend) {
        this.backend = backend;
        Path beside = backend.resolveSibling("llvm");
        this.folder = beside.toFile().exists() ? beside : unpack(beside);
    }

    private static Path unpack(Path missing) {
        try {
            return PackedTools.unpack(System.getenv());
        } catch (IOException e) {
            throw new UncheckedIOException("There is no " + missing + ", and LLVM cannot be unpacked: " + e, e);
        }
    }

    /** The tools in the {@code llvm} folder beside the backend's jar or classes, or else those of the class path. */
    public static Toolchain locate() {
        return new Toolchain(Origin.of(Toolchain.class));
    }

    public Path folder() {
        return folder;
    }

    public Path tool(String name) {
        return folder.resolve(name);
    }

    /** Text for cache keys that changes whenever the backend is built anew. It reads the disk, so ask once. */
    public String version() {
        return stamp(backend.toFile()) + "-" + tool("clang").toFile().length();
    }

    /** Starts a tool, which loads while the caller prepares its input. */
    public Child start(String tool, List<String> arguments) throws IOException {
        List<String> command = new ArrayList<>(arguments);
        command.addFirst(tool);
        return startPipeline(List.of(command));
    }

    /** Starts commands, each a tool's name and its arguments, with each one's output as the next one's input. */
    public Child startPipeline(List<List<String>> commands) throws IOException {
        List<List<String>> all = new ArrayList<>();
        for (List<String> command : commands) {
            List<String> resolved = new ArrayList<>(command);
            resolved.set(0, tool(command.getFirst()).toString());
            all.add(resolved);
        }
        return new Child(commands.getFirst().getFirst(), all);
    }

    private static long stamp(File file) {
        File[] children = file.listFiles();
        if (children == null) {
            return file.lastModified() * 31 + file.length();
        }
        long sum = 0;
        for (File child : children) {
            sum += stamp(child);
        }
        return sum;
    }
}

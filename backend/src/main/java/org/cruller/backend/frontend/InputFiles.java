package org.cruller.backend.frontend;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.cruller.backend.BuildException;
import org.cruller.backend.binary.ProgramObject;
import org.jspecify.annotations.Nullable;

/** A temporary folder for what clang takes only as files: a program's own headers, and the objects to link. */
final class InputFiles implements AutoCloseable {
    private final List<Path> files = new ArrayList<>();
    private @Nullable Path folder;

    /** The arguments that make each header appear under its name in the working directory, which is searched first. */
    List<String> headers(Map<String, String> headers) throws IOException, BuildException {
        if (headers.isEmpty()) {
            return List.of();
        }
        List<String> roots = new ArrayList<>();
        for (Map.Entry<String, String> header : headers.entrySet()) {
            Path file = write(SourceText.checked(header.getValue()).getBytes(UTF_8));
            roots.add("{'type': 'file', 'name': " + quote(header.getKey()) + ", 'external-contents': "
                    + quote(file.toString()) + "}");
        }
        String overlay = "{'version': 0, 'use-external-names': false, 'roots': [" + String.join(", ", roots) + "]}";
        return List.of("-ivfsoverlay", write(overlay.getBytes(UTF_8)).toString(), "-I.");
    }

    /** The arguments that link all the objects into one module. */
    List<String> objects(List<ProgramObject> objects) throws IOException {
        List<String> arguments = new ArrayList<>();
        for (ProgramObject object : objects) {
            if (!arguments.isEmpty()) {
                arguments.add("-mlink-bitcode-file");
            }
            arguments.add(write(object.bitcode()).toString());
        }
        return arguments;
    }

    @Override
    public void close() throws IOException {
        for (Path file : files) {
            Files.deleteIfExists(file);
        }
        if (folder != null) {
            Files.delete(folder);
        }
    }

    private Path write(byte[] bytes) throws IOException {
        if (folder == null) {
            folder = Files.createTempDirectory("cruller-");
        }
        Path file = folder.resolve("input-" + files.size());
        files.add(file);
        return Files.write(file, bytes);
    }

    /** As YAML has it. */
    private static String quote(String text) {
        return "'" + text.replace("'", "''") + "'";
    }
}

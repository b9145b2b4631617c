package org.cruller.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A file of OpenCL C and the options to build it with, as the command line gives them. */
final class SourceFile {
    /** Well above what the compiler takes, so that it is the compiler that names the limit. */
    private static final int MAX_BYTES = 256 << 20;

    @Parameters(paramLabel = "FILE", description = "OpenCL C source. It may include files from its own folder.")
    Path file = Path.of("");

    @Option(names = "-D", paramLabel = "NAME[=VALUE]", description = "Defines a macro.")
    List<String> macros = new ArrayList<>();

    @Option(names = "-I", paramLabel = "FOLDER", description = "Adds a folder to look for included files in.")
    List<String> folders = new ArrayList<>();

    @Option(names = "--options", paramLabel = "TEXT", description = "Build options, as clBuildProgram takes them.")
    String options = "";

    /** The source, under the file's name so that messages point to it. */
    String text() throws IOException {
        try (InputStream input = new FileInputStream(file.toFile())) {
            return "#line 1 " + quoted(file.toString()) + "\n" + new String(input.readNBytes(MAX_BYTES), UTF_8);
        }
    }

    String buildOptions() {
        StringBuilder all =
                new StringBuilder("-I").append(quoted(file.resolveSibling(".").toString()));
        for (String folder : folders) {
            all.append(" -I").append(quoted(folder));
        }
        for (String macro : macros) {
            all.append(" -D").append(quoted(macro));
        }
        return all.append(' ').append(options).toString();
    }

    private static String quoted(String text) {
        return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"").replace('\n', ' ') + '"';
    }
}

package org.cruller.backend.frontend;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Carries to clang the arguments that a command line cannot: Java encodes that by the locale, which may lack their
 * characters, and Linux limits its length.
 *
 * @param commandLine the arguments themselves, or a reference to the temporary file that holds them
 */
record ArgumentFile(List<String> commandLine, @Nullable Path file) implements AutoCloseable {
    private static final int LONGEST_COMMAND_LINE = 64 << 10;

    static ArgumentFile of(List<String> arguments) throws IOException {
        StringBuilder quoted = new StringBuilder();
        for (String argument : arguments) {
            quoted.append('"')
                    .append(argument.replace("\\", "\\\\").replace("\"", "\\\""))
                    .append("\"\n");
        }
        byte[] bytes = quoted.toString().getBytes(UTF_8);
        if (bytes.length == quoted.length() && bytes.length <= LONGEST_COMMAND_LINE) {
            return new ArgumentFile(arguments, null);
        }
        Path file = Files.write(Files.createTempFile("cruller-", ".options"), bytes);
        return new ArgumentFile(List.of("@" + file), file);
    }

    @Override
    public void close() throws IOException {
        if (file != null) {
            Files.deleteIfExists(file);
        }
    }
}

package org.cruller.remote.protocol;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.cruller.backend.binary.Sha256;

/** The secret that a client and a server share. It never crosses the connection: the client proves that it has it. */
public final class Tokens {
    public static final String VARIABLE = "CRULLER_REMOTE_TOKEN";
    public static final String FILE_VARIABLE = "CRULLER_REMOTE_TOKEN_FILE";
    public static final int CHALLENGE_BYTES = 32;

    private Tokens() {}

    public static Path file(Map<String, String> environment) {
        String chosen = environment.getOrDefault(FILE_VARIABLE, "");
        String config = environment.getOrDefault("XDG_CONFIG_HOME", "");
        String home = environment.getOrDefault("HOME", System.getProperty("user.home"));
        return !chosen.isEmpty()
                ? Path.of(chosen)
                : (config.isEmpty() ? Path.of(home, ".config") : Path.of(config)).resolve("cruller/token");
    }

    /** The token in the variable or else in the file, or empty if neither is there. */
    public static String find(Map<String, String> environment) throws IOException {
        String given = environment.getOrDefault(VARIABLE, "");
        Path file = file(environment);
        String text = given.isBlank() && Files.exists(file) ? Files.readString(file) : given;
        return text.replace("\uFEFF", "").strip();
    }

    public static byte[] proof(MemorySegment challenge, String token) {
        byte[] secret = token.getBytes(UTF_8);
        return Sha256.of(ByteBuffer.allocate(CHALLENGE_BYTES + secret.length)
                .put(challenge.asSlice(0, CHALLENGE_BYTES).toArray(JAVA_BYTE))
                .put(secret)
                .array());
    }
}

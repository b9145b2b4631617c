package org.cruller.remote.server;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Map;
import org.cruller.remote.protocol.Tokens;

/** Gives a server a token by default, in the place where the same user's clients look for it. */
public final class TokenFile {
    private TokenFile() {}

    public static String findOrCreate(Map<String, String> environment) throws IOException {
        Path file = Tokens.file(environment).toAbsolutePath();
        if (Tokens.find(environment).isEmpty() && !Files.exists(file)) {
            byte[] secret = new byte[32];
            new SecureRandom().nextBytes(secret);
            Files.createDirectories(file.resolveSibling(""));
            Files.createFile(file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
            Files.writeString(file, HexFormat.of().formatHex(secret) + "\n");
        }
        String token = Tokens.find(environment);
        if (token.isEmpty()) {
            throw new IOException("the token file " + file + " is empty");
        }
        return token;
    }
}

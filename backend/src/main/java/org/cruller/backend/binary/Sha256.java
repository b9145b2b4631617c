package org.cruller.backend.binary;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;

/** The digest by which Cruller names content. */
public final class Sha256 {
    private Sha256() {}

    public static byte[] of(byte[] bytes) {
        try {
            return MessageDigest.getInstance("SHA-256").digest(bytes);
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("Every Java runtime has SHA-256", e);
        }
    }
}

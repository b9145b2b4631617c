package org.cruller.tests.fuzz;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Random;
import org.cruller.backend.binary.Decoder;
import org.cruller.backend.binary.Sha256;

/** Changes the content of a binary or a kernel image, and mends its header as the manual describes it. */
final class Envelopes {
    private static final int CONTENT_OFFSET = 32;

    private Envelopes() {}

    static Decoder open(byte[] sealed) {
        return new Decoder(content(sealed));
    }

    static byte[] mutate(byte[] sealed, Random random) {
        return reseal(sealed, Fuzzer.mutate(content(sealed), random));
    }

    static byte[] reseal(byte[] sealed, byte[] content) {
        return ByteBuffer.allocate(CONTENT_OFFSET + content.length)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(sealed, 0, 8)
                .putLong((long) CONTENT_OFFSET + content.length)
                .put(Sha256.of(content), 0, 16)
                .put(content)
                .array();
    }

    private static byte[] content(byte[] sealed) {
        return Arrays.copyOfRange(sealed, CONTENT_OFFSET, sealed.length);
    }
}

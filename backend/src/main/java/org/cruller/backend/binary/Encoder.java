package org.cruller.backend.binary;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.HashMap;
import java.util.Map;

/**
 * Writes what {@link Decoder} reads. A number takes seven bits a byte, with its sign in the lowest bit. A string is
 * its index among the distinct ones so far, and is spelt out when it is new.
 */
public final class Encoder {
    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final Map<String, Integer> strings = new HashMap<>();

    public void number(long value) {
        long rest = (value << 1) ^ (value >> 63);
        for (; (rest >>> 7) != 0; rest >>>= 7) {
            out.write((int) rest | 0x80);
        }
        out.write((int) rest);
    }

    public void flag(boolean value) {
        number(value ? 1 : 0);
    }

    public void bytes(byte[] bytes) {
        number(bytes.length);
        out.writeBytes(bytes);
    }

    public void string(String text) {
        int next = strings.size();
        Integer known = strings.putIfAbsent(text, next);
        number(known == null ? next : known);
        if (known == null) {
            bytes(text.getBytes(UTF_8));
        }
    }

    /** By name, so that stored bytes keep their meaning when the enum grows. */
    public void choice(Enum<?> constant) {
        string(constant.name());
    }

    public byte[] toBytes() {
        return out.toByteArray();
    }
}

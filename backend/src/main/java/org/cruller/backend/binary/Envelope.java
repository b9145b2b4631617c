package org.cruller.backend.binary;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.cruller.backend.ir.IrException;

/**
 * What surrounds the content of a kernel image or a program binary.
 *
 * <pre>
 *  0  magic    u32, little-endian like the rest
 *  4  version  u32
 *  8  length   u64, of the whole
 * 16  digest   the first 16 bytes of the content's SHA-256
 * 32  content
 * </pre>
 */
enum Envelope {
    KERNEL(0x4b4c5243, "kernel image"), // CRLK
    GEN9(0x474c5243, "binary of Gen9 code"), // CRLG
    OBJECT(0x4f4c5243, "compiled object"), // CRLO
    PROGRAM(0x504c5243, "program binary"); // CRLP

    private static final int VERSION = 1;
    private static final int VERSION_OFFSET = 4;
    private static final int LENGTH_OFFSET = 8;
    private static final int DIGEST_OFFSET = 16;
    private static final int CONTENT_OFFSET = 32;
    private static final int DIGEST_LENGTH = CONTENT_OFFSET - DIGEST_OFFSET;

    private final int magic;
    private final String description;

    Envelope(int magic, String description) {
        this.magic = magic;
        this.description = description;
    }

    byte[] seal(byte[] content) {
        return ByteBuffer.allocate(CONTENT_OFFSET + content.length)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(magic)
                .putInt(VERSION)
                .putLong((long) CONTENT_OFFSET + content.length)
                .put(Sha256.of(content), 0, DIGEST_LENGTH)
                .put(content)
                .array();
    }

    long declaredLength(MemorySegment bytes) {
        return starts(bytes) ? bytes.get(JAVA_LONG_UNALIGNED, LENGTH_OFFSET) : 0;
    }

    boolean starts(MemorySegment bytes) {
        return bytes.byteSize() >= CONTENT_OFFSET && bytes.get(JAVA_INT_UNALIGNED, 0) == magic;
    }

    KernelImage.Header header(MemorySegment bytes) {
        if (!starts(bytes)) {
            for (Envelope other : values()) {
                if (other.starts(bytes)) {
                    throw new IrException("These bytes are a Cruller " + other.description + ", not a " + description);
                }
            }
            throw new IrException("These bytes are not a Cruller " + description);
        }
        int version = bytes.get(JAVA_INT_UNALIGNED, VERSION_OFFSET);
        if (version != VERSION) {
            throw new IrException(
                    "The " + description + " has format " + version + ", and this release reads format " + VERSION);
        }
        long length = bytes.get(JAVA_LONG_UNALIGNED, LENGTH_OFFSET);
        if (length < CONTENT_OFFSET || length > Math.min(bytes.byteSize(), Integer.MAX_VALUE)) {
            throw new IrException(
                    "The " + description + " is cut short: it has " + bytes.byteSize() + " of " + length + " bytes");
        }
        return new KernelImage.Header(
                bytes.get(JAVA_LONG_UNALIGNED, DIGEST_OFFSET),
                bytes.get(JAVA_LONG_UNALIGNED, DIGEST_OFFSET + Long.BYTES),
                (int) length);
    }

    /** The content, once its digest has been checked. */
    Decoder open(MemorySegment bytes) {
        byte[] content = bytes.asSlice(CONTENT_OFFSET, header(bytes).length() - CONTENT_OFFSET)
                .toArray(JAVA_BYTE);
        byte[] digest = bytes.asSlice(DIGEST_OFFSET, DIGEST_LENGTH).toArray(JAVA_BYTE);
        if (!Arrays.equals(digest, Arrays.copyOf(Sha256.of(content), DIGEST_LENGTH))) {
            throw new IrException("The " + description + " is damaged: its checksum is wrong");
        }
        return new Decoder(content);
    }
}

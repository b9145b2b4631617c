package org.cruller.remote.protocol;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.foreign.MemorySegment;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.cruller.backend.abi.Size3;

/**
 * A frame is a u32 length and that many bytes: a u8 type, and a message's fields. Numbers are big-endian. Reading
 * malformed bytes gives an {@link IllegalArgumentException}, and allocates no more than they are long.
 */
public final class Frames {
    public static final int MAGIC = 0x43524c52; // CRLR
    public static final int VERSION = 1;
    public static final int LENGTH_BYTES = Integer.BYTES;

    /** The most of a buffer that one frame carries. It stays in a core's own cache on its way through. */
    public static final int CHUNK_BYTES = 256 << 10;

    /** Room for any message's fields, apart from a chunk and a launch's bindings. */
    public static final int FIELDS_BYTES = 64 << 10;

    public static final int MAX_BYTES = CHUNK_BYTES + FIELDS_BYTES;

    private static final int MAX_TEXT_CHARS = 4000;

    private Frames() {}

    /** Starts a frame, and returns where, for {@link #end}. */
    static int begin(ByteBuffer out) {
        return out.putInt(0).position();
    }

    static void end(ByteBuffer out, int start) {
        out.putInt(start - LENGTH_BYTES, out.position() - start);
    }

    /** Reads a message that must fill the frame. */
    static <T> T whole(ByteBuffer in, Function<ByteBuffer, T> read) {
        T message;
        try {
            message = read.apply(in);
        } catch (BufferUnderflowException | IndexOutOfBoundsException e) {
            throw new IllegalArgumentException("the frame ends inside a field", e);
        }
        if (in.hasRemaining()) {
            throw new IllegalArgumentException(in.remaining() + " bytes follow the message");
        }
        return message;
    }

    /** Leaves off the zeros at the end, which the receiver puts back. Most of a printf buffer is such. */
    public static MemorySegment trimmed(MemorySegment chunk) {
        long length = chunk.byteSize();
        while (length >= Long.BYTES && chunk.get(JAVA_LONG_UNALIGNED, length - Long.BYTES) == 0) {
            length -= Long.BYTES;
        }
        return chunk.asSlice(0, length);
    }

    public static void untrim(MemorySegment trimmed, MemorySegment chunk) {
        if (trimmed.byteSize() > chunk.byteSize()) {
            throw new IllegalArgumentException(trimmed.byteSize() + " bytes came in place of " + chunk.byteSize());
        }
        chunk.copyFrom(trimmed).asSlice(trimmed.byteSize()).fill((byte) 0);
    }

    static ByteBuffer putBytes(ByteBuffer out, MemorySegment bytes) {
        MemorySegment.ofBuffer(out.putInt((int) bytes.byteSize())).copyFrom(bytes);
        return out.position(out.position() + (int) bytes.byteSize());
    }

    /** A view of the frame, not a copy. */
    static MemorySegment bytes(ByteBuffer in) {
        int length = in.getInt();
        MemorySegment bytes = MemorySegment.ofBuffer(in).asSlice(0, length);
        in.position(in.position() + length);
        return bytes;
    }

    static ByteBuffer putText(ByteBuffer out, String text) {
        String cut = text.substring(0, Math.min(text.length(), MAX_TEXT_CHARS));
        return putBytes(out, MemorySegment.ofArray(cut.getBytes(UTF_8)));
    }

    /** The other side's text may be printed, so it loses its control characters. */
    static String text(ByteBuffer in) {
        return new String(bytes(in).toArray(JAVA_BYTE), UTF_8).replaceAll("\\p{Cntrl}", " ");
    }

    static ByteBuffer putFlag(ByteBuffer out, boolean flag) {
        return out.put((byte) (flag ? 1 : 0));
    }

    static boolean flag(ByteBuffer in) {
        return in.get() != 0;
    }

    /** By name, so that the order of an enum's constants is no part of the protocol. */
    static ByteBuffer putName(ByteBuffer out, Enum<?> constant) {
        return putText(out, constant.name());
    }

    static <E extends Enum<E>> E name(ByteBuffer in, Class<E> type) {
        String name = text(in);
        try {
            return Enum.valueOf(type, name);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("'" + name + "' is no " + type.getSimpleName(), e);
        }
    }

    static ByteBuffer putSize(ByteBuffer out, Size3 size) {
        return out.putLong(size.x()).putLong(size.y()).putLong(size.z());
    }

    static Size3 size(ByteBuffer in) {
        return new Size3(in.getLong(), in.getLong(), in.getLong());
    }

    static <T> ByteBuffer putList(ByteBuffer out, List<T> items, BiConsumer<ByteBuffer, T> put) {
        out.putInt(items.size());
        for (T item : items) {
            put.accept(out, item);
        }
        return out;
    }

    static <T> List<T> list(ByteBuffer in, Function<ByteBuffer, T> get) {
        List<T> items = new ArrayList<>();
        for (int left = in.getInt(); left != 0; left--) {
            items.add(get.apply(in));
        }
        return items;
    }
}

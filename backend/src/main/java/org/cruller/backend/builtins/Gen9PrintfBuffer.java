package org.cruller.backend.builtins;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Reads a {@link PrintfBuffer} that Gen9 code has filled. The buffer starts alike, but Intel's compiler has records of
 * its own.
 *
 * <pre>
 * record    u64 address of the format, which lies in the zebin; then its arguments
 * argument  u32 kind; for a vector, u32 count; then the elements, and padding to a dword for each
 * </pre>
 */
public final class Gen9PrintfBuffer {
    /** In the order of their numbers, from 1. Those from {@link #BYTES} on are vectors. */
    private enum Kind {
        BYTE(1),
        SHORT(2),
        INT(4),
        FLOAT(4),
        STRING(8),
        LONG(8),
        POINTER(8),
        DOUBLE(8),
        BYTES(1),
        SHORTS(2),
        INTS(4),
        LONGS(8),
        FLOATS(4),
        DOUBLES(8);

        private static final List<Kind> ALL = List.of(values());

        private final int bytes;

        Kind(int bytes) {
            this.bytes = bytes;
        }
    }

    private final MemorySegment records;
    private final MemorySegment zebin;
    private final long zebinAddress;
    private final LongFunction<@Nullable String> textAt;
    private long at = PrintfBuffer.RECORDS_OFFSET;

    /** @param textAt gives the string at an address outside the zebin, if there is one */
    public Gen9PrintfBuffer(
            MemorySegment buffer, MemorySegment zebin, long zebinAddress, LongFunction<@Nullable String> textAt) {
        records = buffer.asSlice(0, PrintfBuffer.end(buffer));
        this.zebin = zebin;
        this.zebinAddress = zebinAddress;
        this.textAt = textAt;
    }

    /** What the kernel printed, up to the first record that it dropped or damaged. */
    public byte[] format() {
        StringBuilder text = new StringBuilder();
        for (String format; has(Long.BYTES) && (format = literal(qword())) != null; ) {
            Queue<PrintfFormat.Argument> arguments = new ArrayDeque<>();
            for (PrintfFormat.Argument next; (next = argument()) != null; ) {
                arguments.add(next);
            }
            PrintfFormat.append(text, format, arguments);
        }
        return text.toString().getBytes(ISO_8859_1);
    }

    /** Nothing counts a record's arguments, but the next format's address does not look like a kind. */
    private PrintfFormat.@Nullable Argument argument() {
        int number = has(Long.BYTES) ? records.get(JAVA_INT_UNALIGNED, at) : 0;
        if (number < 1 || number > Kind.ALL.size()) {
            return null;
        }
        Kind kind = Kind.ALL.get(dword() - 1);
        int count = kind.compareTo(Kind.BYTES) >= 0 ? dword() : 1;
        long room = (long) count * Math.max(kind.bytes, Integer.BYTES);
        if (count < 1 || !has(room)) {
            return null;
        }
        List<Long> elements = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            elements.add(element(kind, at + (long) i * kind.bytes));
        }
        at += room;
        return new PrintfFormat.Argument(
                elements, kind.bytes, kind == Kind.STRING ? string(elements.getFirst()) : null);
    }

    /** The format drops an integer's bits beyond its size. */
    private long element(Kind kind, long offset) {
        if (kind == Kind.FLOAT || kind == Kind.FLOATS) {
            return Double.doubleToRawLongBits(records.get(JAVA_FLOAT_UNALIGNED, offset));
        }
        return kind.bytes == Long.BYTES
                ? records.get(JAVA_LONG_UNALIGNED, offset)
                : records.get(JAVA_INT_UNALIGNED, offset);
    }

    private @Nullable String string(long address) {
        String own = literal(address);
        return own != null ? own : textAt.apply(address);
    }

    private @Nullable String literal(long address) {
        long start = address - zebinAddress;
        if (start < 0 || start >= zebin.byteSize()) {
            return null;
        }
        long end = start;
        while (end < zebin.byteSize() && zebin.get(JAVA_BYTE, end) != 0) {
            end++;
        }
        return new String(zebin.asSlice(start, end - start).toArray(JAVA_BYTE), ISO_8859_1);
    }

    private boolean has(long bytes) {
        return bytes <= records.byteSize() - at;
    }

    private int dword() {
        at += Integer.BYTES;
        return records.get(JAVA_INT_UNALIGNED, at - Integer.BYTES);
    }

    private long qword() {
        at += Long.BYTES;
        return records.get(JAVA_LONG_UNALIGNED, at - Long.BYTES);
    }
}

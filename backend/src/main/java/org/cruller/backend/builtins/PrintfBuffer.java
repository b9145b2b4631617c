package org.cruller.backend.builtins;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;
import java.util.Queue;
import java.util.function.LongFunction;
import org.cruller.backend.abi.KernelInfo;
import org.jspecify.annotations.Nullable;

/**
 * The buffer to which a kernel appends one record for each call of {@code printf}.
 *
 * <pre>
 * buffer    u32 where the next record goes, u32 where the first dropped one would have gone, records
 * record    its length in words, then its arguments, the format first; a word has 64 bits
 * argument  a tag: element count &lt;&lt; 8 | element bytes; then a word for each element
 * element   an integer, sign-extended; a real, as a double; an address
 * string    a tag of its own; the address; 1 + its place in printfStrings &lt;&lt; 32 | the offset of its first character
 * </pre>
 *
 * Each character of {@link KernelInfo#printfStrings} stands for one byte, so text passes through in any encoding.
 */
public final class PrintfBuffer {
    public static final int BYTES = 4 << 20;

    static final int NEXT_OFFSET = 0;
    static final int DROPPED_OFFSET = 4;
    static final long STRING_TAG = tag(2, 0);
    static final int RECORDS_OFFSET = 8;

    private PrintfBuffer() {}

    /** Empties the buffer, as it must be before each launch. */
    public static void reset(MemorySegment buffer) {
        buffer.set(JAVA_INT_UNALIGNED, NEXT_OFFSET, RECORDS_OFFSET);
        buffer.set(JAVA_INT_UNALIGNED, DROPPED_OFFSET, BYTES);
    }

    /**
     * What the kernel printed, up to the first record that it dropped or damaged.
     *
     * @param textAt gives the string at an address that is not among the kernel's own, if there is one
     */
    public static byte[] format(KernelInfo kernel, MemorySegment buffer, LongFunction<@Nullable String> textAt) {
        long end = end(buffer);
        StringBuilder text = new StringBuilder();
        long at = RECORDS_OFFSET;
        while (at + Long.BYTES <= end) {
            long words = buffer.get(JAVA_LONG_UNALIGNED, at);
            if (words < 1 || words > (end - at) / Long.BYTES) {
                break;
            }
            long[] record = buffer.asSlice(at, words * Long.BYTES).toArray(JAVA_LONG_UNALIGNED);
            Queue<PrintfFormat.Argument> arguments = arguments(record, kernel.printfStrings(), textAt);
            PrintfFormat.Argument format = arguments.poll();
            if (format != null && format.string() != null) {
                PrintfFormat.append(text, format.string(), arguments);
            }
            at += words * Long.BYTES;
        }
        return text.toString().getBytes(ISO_8859_1);
    }

    /** Where the records that were kept end. */
    static long end(MemorySegment buffer) {
        return Math.min(buffer.byteSize(), Math.min(field(buffer, NEXT_OFFSET), field(buffer, DROPPED_OFFSET)));
    }

    static long tag(int elementCount, int elementBytes) {
        return (long) elementCount << 8 | elementBytes;
    }

    /** The word that refers to the start of one of the kernel's strings. */
    static long stringReference(int index) {
        return (index + 1L) << 32;
    }

    private static long field(MemorySegment buffer, int offset) {
        return Integer.toUnsignedLong(buffer.get(JAVA_INT_UNALIGNED, offset));
    }

    private static Queue<PrintfFormat.Argument> arguments(
            long[] record, List<String> strings, LongFunction<@Nullable String> textAt) {
        Queue<PrintfFormat.Argument> arguments = new ArrayDeque<>();
        int at = 1;
        while (at < record.length) {
            long tag = record[at++];
            long count = tag >>> 8;
            if (count < 1 || count > record.length - at) {
                break;
            }
            long[] words = Arrays.copyOfRange(record, at, at + (int) count);
            arguments.add(
                    tag == STRING_TAG
                            ? new PrintfFormat.Argument(
                                    List.of(words[0]),
                                    Long.BYTES,
                                    words[1] == 0 ? textAt.apply(words[0]) : string(words[1], strings))
                            : new PrintfFormat.Argument(
                                    Arrays.stream(words).boxed().toList(), (int) tag & 0xff, null));
            at += (int) count;
        }
        return arguments;
    }

    private static @Nullable String string(long reference, List<String> strings) {
        long index = (reference >>> 32) - 1;
        if (index < 0 || index >= strings.size()) {
            return null;
        }
        String whole = strings.get((int) index);
        int start = (int) Math.min(reference & 0xffffffffL, whole.length());
        int end = whole.indexOf('\0', start);
        return whole.substring(start, end < 0 ? whole.length() : end);
    }
}

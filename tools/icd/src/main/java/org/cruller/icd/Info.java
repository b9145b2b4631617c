package org.cruller.icd;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import org.cruller.runtime.OpenClException;
import org.cruller.runtime.Resource;
import org.jspecify.annotations.Nullable;

/** The answers to queries, as the bytes of their C types. */
final class Info {
    private static final int NAME_BYTES = 64;

    private Info() {}

    /** {@code cl_uint}s or {@code cl_int}s. */
    static byte[] integers(int... values) {
        byte[] answer = new byte[values.length * Integer.BYTES];
        ByteBuffer bytes = wrap(answer);
        for (int value : values) {
            bytes.putInt(value);
        }
        return answer;
    }

    /** {@code size_t}s, {@code cl_ulong}s, bit fields or pointers. */
    static byte[] words(long... values) {
        byte[] answer = new byte[values.length * Long.BYTES];
        ByteBuffer bytes = wrap(answer);
        for (long value : values) {
            bytes.putLong(value);
        }
        return answer;
    }

    static byte[] flag(boolean value) {
        return integers(value ? 1 : 0);
    }

    static byte[] handle(@Nullable Resource resource) {
        return words(Handles.of(resource));
    }

    static byte[] text(String value) {
        return (value + '\0').getBytes(UTF_8);
    }

    /** A {@code cl_version}, from text such as "3.0". */
    static int version(String majorDotMinor) {
        int dot = majorDotMinor.indexOf('.');
        return Integer.parseInt(majorDotMinor.substring(0, dot)) << 22
                | Integer.parseInt(majorDotMinor.substring(dot + 1)) << 12;
    }

    /** An array of {@code cl_name_version} that pairs each name with each version. */
    static byte[] namedVersions(List<String> names, List<String> versions) {
        byte[] answer = new byte[names.size() * versions.size() * (Integer.BYTES + NAME_BYTES)];
        ByteBuffer bytes = wrap(answer);
        for (String name : names) {
            for (String version : versions) {
                bytes.putInt(version(version)).put(Arrays.copyOf(name.getBytes(UTF_8), NAME_BYTES));
            }
        }
        return answer;
    }

    static OpenClException unknown(int query) {
        return Call.invalidValue("There is no query 0x" + Integer.toHexString(query) + " for this object");
    }

    private static ByteBuffer wrap(byte[] answer) {
        return ByteBuffer.wrap(answer).order(ByteOrder.nativeOrder());
    }
}

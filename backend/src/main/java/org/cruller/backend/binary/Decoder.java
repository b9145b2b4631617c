package org.cruller.backend.binary;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.cruller.backend.ir.IrException;

/** Reads what {@link Encoder} wrote. Any other bytes give an {@link IrException}, and never a large allocation. */
public final class Decoder {
    private final byte[] bytes;
    private final List<String> strings = new ArrayList<>();
    private int position;

    public Decoder(byte[] bytes) {
        this.bytes = bytes;
    }

    public long number() {
        long bits = 0;
        for (int shift = 0; shift < Long.SIZE && position < bytes.length; shift += 7) {
            byte next = bytes[position++];
            bits |= (next & 0x7fL) << shift;
            if (next >= 0) {
                return (bits >>> 1) ^ -(bits & 1);
            }
        }
        throw malformed("a number has no end");
    }

    /** A number from {@code least} to {@code most}. */
    public int number(int least, int most) {
        long value = number();
        if (value < least || value > most) {
            throw malformed(value + " is not between " + least + " and " + most);
        }
        return (int) value;
    }

    /** How many things follow. Each takes a byte at least. */
    public int count() {
        return number(0, bytes.length - position - 1);
    }

    /** The element whose index follows. */
    public <T> T element(List<T> list) {
        return list.get(number(0, list.size() - 1));
    }

    public boolean flag() {
        return number(0, 1) == 1;
    }

    public byte[] bytes() {
        int length = count();
        if (length > bytes.length - position) {
            throw malformed("it ends early");
        }
        position += length;
        return Arrays.copyOfRange(bytes, position - length, position);
    }

    public String string() {
        int index = number(0, strings.size());
        if (index == strings.size()) {
            strings.add(new String(bytes(), UTF_8));
        }
        return strings.get(index);
    }

    public <E extends Enum<E>> E choice(E[] constants) {
        String name = string();
        for (E constant : constants) {
            if (constant.name().equals(name)) {
                return constant;
            }
        }
        throw malformed("'" + name + "' is unknown");
    }

    IrException malformed(String why) {
        return new IrException("The binary is malformed at byte " + position + " of its content: " + why);
    }
}

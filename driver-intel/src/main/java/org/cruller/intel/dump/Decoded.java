package org.cruller.intel.dump;

import static org.cruller.intel.gen9.GpuAddress.hex;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.stream.Stream;

/**
 * A command, or a piece of state that one points to.
 *
 * @param address where it lies, for the GPU
 * @param fields in the order of the layout
 * @param text what is better said in words, in any number of lines
 */
public record Decoded(String name, long address, Map<String, Long> fields, String text, List<Decoded> state) {
    /** Larger values are mostly addresses and masks. */
    private static final long MOST_IN_DECIMAL = 0xfffff;

    public long field(String field) {
        Long value = fields.get(field);
        if (value == null) {
            throw new NoSuchElementException(name + " has no field " + field + ", only " + fields.keySet());
        }
        return value;
    }

    /** This and all the state under it, in the order in which they print. */
    public Stream<Decoded> flatten() {
        return Stream.concat(Stream.of(this), state.stream().flatMap(Decoded::flatten));
    }

    /** As {@code cruller batch} prints it. */
    @Override
    public String toString() {
        StringBuilder inner = new StringBuilder();
        fields.forEach((field, value) ->
                inner.append(field).append(" = ").append(show(field, value)).append('\n'));
        text.lines().forEach(line -> inner.append(printable(line)).append('\n'));
        state.forEach(inner::append);
        return name + " at " + hex(address) + "\n" + inner.toString().indent(2);
    }

    private static String show(String field, long value) {
        boolean isBits = field.matches(".*(register|flags|mask|dword)[ 0-9]*");
        return isBits || value < 0 || value > MOST_IN_DECIMAL ? hex(value) : Long.toString(value);
    }

    /** Names come from the user's source, or from a file of unknown origin. */
    private static String printable(String line) {
        return line.replaceAll("[\\p{Cntrl}&&[^\\t]]", "?");
    }

    static String fieldName(String constant) {
        return constant.toLowerCase(Locale.ROOT);
    }
}

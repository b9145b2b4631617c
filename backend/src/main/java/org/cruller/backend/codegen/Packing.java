package org.cruller.backend.codegen;

import java.util.ArrayList;
import java.util.List;
import org.cruller.backend.ir.Type;

/** Moves a work-item's narrow elements in and out of whole words, which lanes can hold without any shuffle. */
final class Packing {
    private Packing() {}

    /** @param elements of one size, a whole number of words' worth */
    static List<Operand> pack(Code code, List<Operand> elements, Type word) {
        int bits = elements.getFirst().type().element().bits();
        int share = word.bits() / bits;
        List<Operand> words = new ArrayList<>();
        for (int first = 0; first < elements.size(); first += share) {
            Operand sum = elements.get(first);
            for (int i = 0; share > 1 && i < share; i++) {
                Operand part = code.resize(as(code, elements.get(first + i), new Type.Int(bits)), word, false);
                sum = i == 0 ? part : code.binary("or", sum, code.binary("shl", part, part.like((long) i * bits)));
            }
            words.add(as(code, sum, word));
        }
        return words;
    }

    /** The element that begins that many bytes into the words. */
    static Operand unpack(Code code, List<Operand> words, int offset, Type element) {
        int wordBytes = words.getFirst().type().element().bytes();
        Operand word = words.get(offset / wordBytes);
        if (offset % wordBytes > 0) {
            word = code.binary("lshr", word, word.like((long) (offset % wordBytes) * Byte.SIZE));
        }
        return as(code, code.resize(word, new Type.Int(element.bits()), false), element);
    }

    static Operand as(Code code, Operand value, Type element) {
        return code.bitcast(value, value.type().withElement(element));
    }
}

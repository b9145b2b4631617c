package org.cruller.backend.check;

import static org.cruller.backend.ir.Type.I32;

import java.util.List;
import org.cruller.backend.abi.Filler;
import org.cruller.backend.ir.Builder;
import org.cruller.backend.ir.Comparison;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Detail;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.SourceLine;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;
import org.cruller.backend.vectorize.MemoryPlan;
import org.cruller.backend.vectorize.Region;

/** Turns the {@link Filler} into shadows as it is loaded, and back as they are stored. It works in words of 4 bytes. */
final class FillerWords {
    private static final Constant FILLER = Constant.i32(Filler.WORD);

    private final Builder builder;

    FillerWords(Builder builder) {
        this.builder = builder;
    }

    /** The shadow of the element that has this index in the load. */
    Value shadowOfLoaded(Value element, Instruction load, int index, MemoryPlan memory) {
        int bytes = element.type().bytes();
        Type type = new Type.Int(element.type().bits());
        if (bytes >= Integer.BYTES) {
            return shadowOf(element);
        }
        if (memory.regionOf(load) instanceof Region.Private variable && variable.size() < Integer.BYTES) {
            return Constant.zero(type);
        }
        Value offset = builder.apply(Op.ADD, load.operand(1), Constant.i64((long) index * bytes));
        Value address = builder.apply(Op.ADD, offset, AnnounceEvents.start(load, memory, builder));
        Value wordOffset = builder.apply(Op.SUB, offset, builder.apply(Op.AND, address, Constant.i64(3)));
        // The word may overhang the object, through no fault of the program's.
        Value word = builder.add(new Instruction(
                Op.LOAD, I32, new Detail.Access(1, false), List.of(load.operand(0), wordOffset), SourceLine.HIDDEN));
        return builder.resize(builder.compare(Comparison.EQ, word, FILLER), type, true);
    }

    /** The shadow of one or two words that were read from memory. */
    Value shadowOf(Value value) {
        return wordsEqualTo(builder.bitcast(value, new Type.Int(value.type().bits())), FILLER);
    }

    /** The value to store: with the filler in each word that is uninitialised throughout. */
    Value marked(Value value, Value shadow) {
        if (value.type().bytes() < Integer.BYTES) {
            return value;
        }
        Type type = shadow.type();
        Value bits = builder.bitcast(value, type);
        Value filler = new Constant(type, Integer.toUnsignedLong(Filler.WORD) * 0x100000001L);
        Value change =
                builder.apply(Op.AND, builder.apply(Op.XOR, bits, filler), wordsEqualTo(shadow, Constant.i32(-1)));
        return builder.bitcast(builder.apply(Op.XOR, bits, change), value.type());
    }

    /** All ones in each word that equals the wanted one, and zeros in the others. */
    private Value wordsEqualTo(Value bits, Constant wanted) {
        Type type = bits.type();
        Value mask = Constant.zero(type);
        for (int shift = 0; shift < type.bits(); shift += Integer.SIZE) {
            Value word = builder.resize(builder.apply(Op.LSHR, bits, new Constant(type, shift)), I32, false);
            Value isEqual = builder.compare(Comparison.EQ, word, wanted);
            Value ones = builder.select(isEqual, new Constant(type, 0xffffffffL << shift), Constant.zero(type));
            mask = builder.apply(Op.OR, mask, ones);
        }
        return mask;
    }
}

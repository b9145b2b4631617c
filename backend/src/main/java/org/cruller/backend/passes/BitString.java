package org.cruller.backend.passes;

import java.util.ArrayList;
import java.util.List;
import org.cruller.backend.ir.Builder;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;

/** Scalars laid end to end, the first in the lowest bits, from which a value of any other size can be cut. */
final class BitString {
    private final Builder builder;
    private final List<? extends Value> parts;

    BitString(Builder builder, List<? extends Value> parts) {
        this.builder = builder;
        this.parts = parts;
    }

    /** The scalar that begins at this bit. What lies past the end is zero. */
    Value read(int start, Type type) {
        Type bits = new Type.Int(type.bits());
        Value result = null;
        int position = 0;
        for (Value part : parts) {
            int width = part.type().bits();
            if (position == start && part.type().equals(type)) {
                return part;
            }
            if (position < start + type.bits() && position + width > start) {
                Value piece = shift(Op.LSHR, builder.bitcast(part, new Type.Int(width)), start - position);
                piece = shift(Op.SHL, builder.resize(piece, bits, false), position - start);
                result = result == null ? piece : builder.apply(Op.OR, result, piece);
            }
            position += width;
        }
        return result == null ? Constant.zero(type) : builder.bitcast(result, type);
    }

    /** The elements of that type, from the first bit on. */
    List<Value> readElements(Type type) {
        List<Value> elements = new ArrayList<>();
        for (int i = 0; i < type.length(); i++) {
            elements.add(read(i * type.element().bits(), type.element()));
        }
        return elements;
    }

    private Value shift(Op direction, Value value, int places) {
        return places <= 0 ? value : builder.apply(direction, value, new Constant(value.type(), places));
    }
}

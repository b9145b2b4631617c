package org.cruller.backend.binary;

import java.util.List;
import org.cruller.backend.ir.AddressSpace;
import org.cruller.backend.ir.Type;

/** The stored form of a type: a tag, and then what that kind of type needs. */
final class TypeCodec {
    private static final int VOID = 0;
    private static final int INT = 1;
    private static final int REAL = 2;
    private static final int POINTER = 3;
    private static final int VECTOR = 4;
    private static final int MOST_BITS = 4096;
    private static final int MOST_ELEMENTS = 256;
    private static final List<Type> REALS = List.of(Type.F16, Type.F32, Type.F64);

    private TypeCodec() {}

    static void write(Encoder out, Type type) {
        if (type instanceof Type.Vector) {
            out.number(VECTOR);
            out.number(type.length());
        }
        Type element = type.element();
        if (element instanceof Type.Int) {
            out.number(INT);
            out.number(element.bits());
        } else if (element instanceof Type.Real) {
            out.number(REAL);
            out.number(REALS.indexOf(element));
        } else if (element instanceof Type.Pointer pointer) {
            out.number(POINTER);
            out.choice(pointer.space());
        } else {
            out.number(VOID);
        }
    }

    static Type read(Decoder in) {
        int tag = in.number(VOID, VECTOR);
        if (tag != VECTOR) {
            return scalar(in, tag);
        }
        int length = in.number(1, MOST_ELEMENTS);
        return new Type.Vector(scalar(in, in.number(INT, POINTER)), length);
    }

    private static Type scalar(Decoder in, int tag) {
        return switch (tag) {
            case INT -> new Type.Int(in.number(1, MOST_BITS));
            case REAL -> in.element(REALS);
            case POINTER -> new Type.Pointer(in.choice(AddressSpace.values()));
            default -> Type.VOID;
        };
    }
}

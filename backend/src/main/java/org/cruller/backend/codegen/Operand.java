package org.cruller.backend.codegen;

import static org.cruller.backend.ir.Type.I1;
import static org.cruller.backend.ir.Type.I32;
import static org.cruller.backend.ir.Type.I64;

import java.util.StringJoiner;
import org.cruller.backend.ir.AddressSpace;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Type;
import org.jspecify.annotations.Nullable;

/** A value in LLVM's text: a register or a constant, with its type. */
public record Operand(Type type, String text) {
    public static final Type POINTER = new Type.Pointer(AddressSpace.GENERIC);
    public static final Operand TRUE = constant(I1, 1);

    public static Operand i32(int value) {
        return constant(I32, value);
    }

    public static Operand i64(long value) {
        return constant(I64, value);
    }

    /** The bits as a scalar, or in each element of a vector. */
    public static Operand constant(Type type, long bits) {
        if (type instanceof Type.Vector) {
            return new Operand(type, bits == 0 ? "zeroinitializer" : "splat (" + constant(type.element(), bits) + ")");
        }
        long value = new Constant(type, bits).bits();
        if (type instanceof Type.Real) {
            return new Operand(type, "bitcast (i" + type.bits() + " " + value + " to " + nameOf(type) + ")");
        }
        return new Operand(type, type.bits() == 1 ? Boolean.toString(value != 0) : Long.toString(value));
    }

    /** A vector of integers that start at 0 and go up by the step. */
    public static Operand ramp(Type type, long step) {
        StringJoiner elements = new StringJoiner(", ", "<", ">");
        for (int lane = 0; lane < type.length(); lane++) {
            elements.add(constant(type.element(), lane * step).toString());
        }
        return new Operand(type, elements.toString());
    }

    public static String nameOf(Type type) {
        if (type instanceof Type.Vector) {
            return "<" + type.length() + " x " + nameOf(type.element()) + ">";
        }
        if (type instanceof Type.Real) {
            return type.bits() == 16 ? "half" : type.bits() == 32 ? "float" : "double";
        }
        return type instanceof Type.Pointer ? "ptr" : type.bits() == 0 ? "void" : "i" + type.bits();
    }

    /** A constant of this operand's type. */
    public Operand like(long bits) {
        return constant(type, bits);
    }

    /** Whether this is a condition known to hold, in every lane. */
    public boolean isTrue() {
        return text.equals("true") || text.equals("splat (i1 true)");
    }

    public boolean isZero() {
        return text.equals("0") || text.equals("zeroinitializer");
    }

    /** The value, if this is a constant integer. */
    public @Nullable Long known() {
        char first = text.charAt(0);
        return first == '-' || Character.isDigit(first) ? Long.valueOf(text) : null;
    }

    @Override
    public String toString() {
        return nameOf(type) + " " + text;
    }
}

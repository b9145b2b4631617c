package org.cruller.backend.gen9.translate;

import static org.cruller.backend.codegen.Operand.i32;
import static org.cruller.backend.ir.Type.I1;
import static org.cruller.backend.ir.Type.I32;

import java.util.Arrays;
import java.util.StringJoiner;
import org.cruller.backend.codegen.Code;
import org.cruller.backend.codegen.Operand;
import org.cruller.backend.codegen.Target;
import org.cruller.backend.gen9.flow.Slice;
import org.cruller.backend.gen9.isa.DataType;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Type;

/** Types and small expressions for the values of a slice. One channel is a scalar, and more are a vector. */
final class Lanes {
    static final Type DWORDS = of(I32, Slice.WIDTH);

    private Lanes() {}

    static Type of(Type element, int count) {
        return count == 1 ? element : new Type.Vector(element, count);
    }

    static Type element(DataType type) {
        return type.isReal() ? new Type.Real(type.bits()) : new Type.Int(type.bits());
    }

    /** Constants, one for each channel. */
    static Operand constants(Type element, long[] values) {
        if (values.length == 1) {
            return Operand.constant(element, values[0]);
        }
        StringJoiner text = new StringJoiner(", ", "<", ">");
        for (long value : values) {
            text.add(Operand.constant(element, value).toString());
        }
        return new Operand(of(element, values.length), text.toString());
    }

    /** The first value, and then each the stride more. */
    static Operand rising(Code code, Operand first, long stride, int count) {
        Operand all = code.splat(first, count);
        return stride == 0 || count == 1 ? all : code.add(all, Operand.ramp(all.type(), stride));
    }

    static Operand at(Code code, Operand value, int channel) {
        return value.type().length() == 1 ? value : code.extract(value, i32(channel));
    }

    /** The same values in a vector of another length, with the last one repeated if that is longer. */
    static Operand resize(Code code, Operand value, int count) {
        int length = value.type().length();
        if (length == count) {
            return value;
        }
        if (length == 1 || count == 1) {
            return length == 1 ? code.splat(value, count) : at(code, value, 0);
        }
        return code.shuffle(value, value, count, channel -> Math.min(channel, length - 1));
    }

    /** Conditions as the bits of an integer. */
    static Operand toBits(Code code, Operand conditions) {
        return conditions.isTrue()
                ? Operand.constant(new Type.Int(conditions.type().length()), -1)
                : code.bitcast(conditions, new Type.Int(conditions.type().length()));
    }

    /** {@code count} bits of an integer, from bit {@code first}, as conditions. */
    static Operand fromBits(Code code, Operand bits, int first, int count) {
        Operand shifted = first == 0 ? bits : code.binary("lshr", bits, bits.like(first));
        return code.bitcast(code.resize(shifted, new Type.Int(count), false), of(I1, count));
    }

    /**
     * Like {@link #fromBits}, for bits that LLVM cannot trace back to conditions. Without mask registers it would often
     * take those one by one.
     */
    static Operand fromMask(Code code, Operand mask, int first, int count) {
        if (count == 1 || code.file().target() == Target.AVX512) {
            return fromBits(code, mask, first, count);
        }
        long[] bits = new long[count];
        Arrays.setAll(bits, channel -> 1 << (first + channel));
        Operand each = constants(I32, bits);
        return code.compare("eq", code.and(code.splat(code.resize(mask, I32, false), count), each), each);
    }

    static Operand always(int count) {
        return Operand.constant(of(I1, count), 1);
    }

    static Operand all(Code code, Operand conditions) {
        return conditions.isTrue() ? Operand.TRUE : code.compare("eq", toBits(code, conditions), -1);
    }

    static Operand real(Operand like, double value) {
        return like.like(Constant.real(like.type(), value).bits());
    }
}

package org.cruller.backend.codegen;

import static org.cruller.backend.codegen.Operand.i64;
import static org.cruller.backend.ir.Type.I32;
import static org.cruller.backend.ir.Type.I64;
import static org.cruller.backend.ir.Type.I8;

import org.cruller.backend.ir.Type;

/** Says which lanes are on: a vector of i1, or one i1 where there is one lane. */
final class Masks {
    private final Code code;
    private final int lanes;

    Masks(Code code, int lanes) {
        this.code = code;
        this.lanes = lanes;
    }

    Operand all() {
        return code.splat(Operand.TRUE, lanes);
    }

    /** The lanes below a count, which is an i64 above 0. */
    Operand below(Operand count) {
        if (lanes == 1) {
            return all();
        }
        Type element = hasMaskRegisters() ? I8 : I32;
        Operand limit = code.splat(code.resize(code.intrinsic("umin", count, i64(lanes)), element, false), lanes);
        return code.compare("slt", Operand.ramp(limit.type(), 1), limit);
    }

    /** An i64 with a bit for each lane. */
    Operand bits(Operand mask) {
        return mask.isTrue() ? i64(-1L >>> (Long.SIZE - lanes)) : code.resize(packed(mask), I64, false);
    }

    Operand fromBits(Operand bits) {
        return code.bitcast(code.resize(bits, new Type.Int(lanes), false), all().type());
    }

    Operand any(Operand mask) {
        return mask.isTrue() ? Operand.TRUE : code.compare("ne", packed(mask), 0);
    }

    Operand every(Operand mask) {
        return mask.isTrue() ? Operand.TRUE : code.compare("eq", packed(mask), -1);
    }

    /** Whether the condition holds in each lane that is on. */
    Operand holdsIn(Operand mask, Operand condition) {
        return mask.isTrue() ? every(condition) : code.compare("eq", packed(code.and(mask, code.not(condition))), 0);
    }

    Operand firstLane(Operand mask) {
        return mask.isTrue() ? i64(0) : code.intrinsic("cttz", bits(mask), Operand.TRUE);
    }

    Operand lastLane(Operand mask) {
        return mask.isTrue()
                ? i64(lanes - 1)
                : code.binary("xor", code.intrinsic("ctlz", bits(mask), Operand.TRUE), i64(63));
    }

    /** A variable for values of the type. Without mask registers, a mask is best kept as wide as an int. */
    Code.Variable variable(Type type) {
        return code.variable(isWidened(type) ? type.withElement(I32) : type);
    }

    Operand get(Code.Variable variable, Type type) {
        Operand kept = code.get(variable);
        return isWidened(type) ? code.compare("slt", kept, 0) : kept;
    }

    void set(Code.Variable variable, Operand value) {
        code.set(variable, isWidened(value.type()) ? code.resize(value, I32, true) : value);
    }

    private boolean isWidened(Type type) {
        return type instanceof Type.Vector && type.element().bits() == 1 && !hasMaskRegisters();
    }

    private boolean hasMaskRegisters() {
        return code.file().target() == Target.AVX512;
    }

    private Operand packed(Operand mask) {
        return code.bitcast(mask, new Type.Int(lanes));
    }
}

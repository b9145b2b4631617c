package org.cruller.backend.codegen;

import static org.cruller.backend.codegen.Operand.i64;
import static org.cruller.backend.ir.Type.F32;
import static org.cruller.backend.ir.Type.I32;
import static org.cruller.backend.ir.Type.I64;
import static org.cruller.backend.ir.Type.I8;

import java.util.function.Consumer;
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
        if (mask.isTrue()) {
            return i64(-1L >>> (Long.SIZE - lanes));
        }
        if (code.file().target() != Target.AVX2 || lanes <= 8) {
            return code.resize(packed(mask), I64, false);
        }
        // Left to itself, LLVM packs the registers into one, which takes longer.
        Operand ints = code.resize(mask, I32, true);
        Operand bits = i64(0);
        for (int first = 0; first < lanes; first += 8) {
            Operand part =
                    code.call(I32, "llvm.x86.avx.movmsk.ps.256", "", Packing.as(code, code.slice(ints, first, 8), F32));
            bits = code.add(bits, code.multiply(code.resize(part, I64, false), 1L << first));
        }
        return bits;
    }

    Operand fromBits(Operand bits) {
        return code.bitcast(code.resize(bits, new Type.Int(lanes), false), all().type());
    }

    Operand any(Operand mask) {
        return mask.isTrue() ? Operand.TRUE : code.compare("ne", packed(folded("or", mask)), 0);
    }

    Operand every(Operand mask) {
        return mask.isTrue() ? Operand.TRUE : code.compare("eq", packed(folded("and", mask)), -1);
    }

    /** Whether the condition holds in each lane that is on. */
    Operand holdsIn(Operand mask, Operand condition) {
        return mask.isTrue() || condition.isTrue()
                ? every(condition)
                : code.not(any(code.and(mask, code.not(condition))));
    }

    /** Writes a loop over the lanes that have a bit set, of which there is at least one. */
    void forEachLane(Operand bits, Consumer<Operand> body) {
        Code.Variable waiting = code.variable(bits);
        String again = code.newLabel();
        code.fallInto(again);
        Operand left = code.get(waiting);
        body.accept(code.intrinsic("cttz", left, Operand.TRUE));
        Operand rest = code.binary("and", left, code.add(left, -1));
        code.set(waiting, rest);
        code.proceedIf(code.compare("eq", rest, 0), again);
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
        return isWidened(type) ? code.signs(kept) : kept;
    }

    void set(Code.Variable variable, Operand value) {
        code.set(variable, isWidened(value.type()) ? code.resize(value, I32, true) : value);
    }

    private boolean isWidened(Type type) {
        return code.file().target().widensMasks(type);
    }

    private boolean hasMaskRegisters() {
        return code.file().target() == Target.AVX512;
    }

    // Joining a mask's registers first saves packing them into one.
    private Operand folded(String op, Operand mask) {
        if (!isWidened(mask.type())) {
            return mask;
        }
        Operand wide = code.resize(mask, I32, true);
        for (int length = lanes / 2; length >= code.file().target().registers().lanes(); length /= 2) {

            wide = code.binary(op, code.slice(wide, 0, length), code.slice(wide, length, length));
        }
        return code.signs(wide);
    }

    private Operand packed(Operand mask) {
        return code.bitcast(mask, new Type.Int(mask.type().length()));
    }
}

package org.cruller.backend.codegen;

import static java.util.Objects.requireNonNull;
import static org.cruller.backend.codegen.Operand.i32;
import static org.cruller.backend.codegen.Operand.i64;
import static org.cruller.backend.ir.Type.I32;
import static org.cruller.backend.ir.Type.I64;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;
import org.cruller.backend.vectorize.LinearForm;
import org.cruller.backend.vectorize.Region;
import org.cruller.backend.vectorize.Shape;
import org.jspecify.annotations.Nullable;

/**
 * An access at {@code id ^ distance}, as sorting networks and transforms make. The lanes then cover an aligned stretch
 * of memory, in an order that is its own inverse, so whole registers are moved and permuted.
 */
final class ButterflyAccess implements Ways.Way {
    private record Pattern(Value id, Value distance, long reach) {}

    private final Code code;
    private final Values values;
    private final int lanes;
    private final int width;

    ButterflyAccess(Code code, Values values, int lanes) {
        this.code = code;
        this.values = values;
        this.lanes = lanes;
        width = code.file().target().registers().lanes();
    }

    @Override
    public boolean suits(Access access) {
        return lanes >= width
                && !access.isAtomic()
                && access.count() == 1
                && access.element().bits() == Integer.SIZE
                && !(access.region() instanceof Region.Private)
                && (access.isLoad() || access.isInWorkspace() || code.file().target() != Target.SSE4)
                && patternOf(access) != null;
    }

    @Override
    public boolean isGamble() {
        return true;
    }

    @Override
    public List<Operand> write(Access access, String otherwise) {
        Pattern pattern = requireNonNull(patternOf(access));
        Operand flips = lowBits(pattern.distance());
        Operand lowest = code.binary("sub", firstOffset(access), code.multiply(flips, Integer.BYTES));
        Operand size = access.area().cutTo(pattern.reach(), code).size();
        code.expect(code.compare("eq", lowBits(pattern.id()), 0), otherwise);
        code.expect(Addressing.fits(code, lowest, (long) lanes * Integer.BYTES, size), otherwise);
        Type register = new Type.Vector(I32, width);
        Permutation order = new Permutation(
                code, code.binary("xor", Operand.ramp(register, 1), code.splat(code.resize(flips, I32, false), width)));
        Operand start = code.offset(access.base(), lowest);
        List<Operand> loaded = new ArrayList<>();
        for (int lane = 0; lane < lanes; lane += width) {
            Operand first = code.binary("xor", code.and(flips, i64(-width)), i64(lane));
            Operand place = code.offset(start, code.multiply(first, Integer.BYTES));
            if (access.isLoad()) {
                loaded.add(order.of(code.load(register.withElement(access.element()), place, access.isVolatile())));
            } else {
                Operand on = order.of(code.slice(code.resize(access.mask(), I32, true), lane, width));
                Operand value = order.of(code.slice(access.inputs().getFirst(), lane, width));
                WideAccess.storeWhere(code, access, code.signs(on), value, place);
            }
        }
        return access.isLoad() ? List.of(code.concatenate(loaded)) : List.of();
    }

    private Operand lowBits(Value value) {
        return code.and(code.resize(values.strided(value).base(), I64, false), i64(lanes - 1));
    }

    private Operand firstOffset(Access access) {
        Offsets offsets = values.offsets(access.offset());
        Operand index = code.resize(code.extract(requireNonNull(offsets.index()), i32(0)), I64, offsets.signed());
        return code.add(access.fromBase(offsets.rest(), code), code.multiply(index, offsets.scale()));
    }

    private @Nullable Pattern patternOf(Access access) {
        LinearForm form = new LinearForm(access.offset());
        Pattern found = null;
        for (Map.Entry<Value, Long> term : form.terms().entrySet()) {
            if (values.shape(term.getKey()).isUniform()) {
                continue;
            }
            if (found != null
                    || term.getValue() != Integer.BYTES
                    || !(term.getKey() instanceof Instruction flip && flip.op() == Op.XOR)) {
                return null;
            }
            int id = values.shape(flip.operand(0)).isUniform() ? 1 : 0;
            Shape shape = values.shape(flip.operand(id));
            if (!shape.isAffine()
                    || shape.stride() != 1
                    || !values.shape(flip.operand(1 - id)).isUniform()) {
                return null;
            }
            found = new Pattern(flip.operand(id), flip.operand(1 - id), form.reach());
        }
        return access.shape(values).isVarying() ? found : null;
    }
}

package org.cruller.backend.codegen;

import static org.cruller.backend.codegen.Operand.i64;

import java.util.List;
import org.cruller.backend.vectorize.Region;
import org.cruller.backend.vectorize.Shape;

/** The bounds check of an access whose lanes lie a constant stride apart, which takes only scalars. */
record StridedCheck(Code code, Values values, int lanes) {
    /** How far apart the lanes' places are in memory. */
    long strideOf(Access access) {
        return access.region() instanceof Region.Private variable && lanes > 1
                ? variable.granule()
                : access.shape(values).stride();
    }

    /** Whether each lane's elements begin where those of the one before end. */
    boolean isDense(Access access) {
        Shape shape = access.shape(values);
        return lanes > 1
                && (access.region() instanceof Region.Private ? shape.isUniform() : !shape.isVarying())
                && strideOf(access) == access.bytes();
    }

    /**
     * Leaves for the label unless the access is in bounds, and gives the address of its lowest byte.
     *
     * @param extent how many bytes from there may be touched
     */
    Operand lowest(Access access, long extent, String otherwise) {
        Operand indexed = lanes == 1 ? new IndexCheck(code, values).place(access, extent, otherwise) : null;
        return indexed != null
                ? indexed
                : code.offset(access.base(), check(access, strideOf(access), extent, otherwise));
    }

    private Operand check(Access access, long stride, long extent, String otherwise) {
        Strided offset = values.strided(access.offset());
        Operand first = access.fromBase(offset.base(), code);
        boolean proven = access.fits(values.range(access.offset()))
                && (stride == 0 || !(access.region() instanceof Region.ByValue));
        if (access.region() instanceof Region.Private variable) {
            code.expect(proven ? Operand.TRUE : Addressing.fits(code, first, access.bytes(), access.size()), otherwise);
            return Addressing.interleave(code, variable, first, access.bytes(), lanes);
        }
        Operand lowest = code.add(first, Math.min(0, stride * (lanes - 1)));
        Values.Unwrapped unwrapped =
                proven || access.range() != null || access.isInWorkspace() ? null : values.unwrapped(access.offset());
        code.expect(unwrapped == null ? offset.guard() : unwrapped.guard(), otherwise);
        if (proven) {
            return lowest;
        }
        Operand size = unwrapped == null ? access.size() : code.intrinsic("umin", access.size(), i64(unwrapped.end()));
        Operand whole = Addressing.fits(code, lowest, extent, size);
        if (stride == 0 || !access.isInWorkspace() || access.mask().isTrue()) {
            code.expect(whole, otherwise);
        } else {
            checkActiveLanes(access, first, stride, whole, otherwise);
        }
        return lowest;
    }

    // Idle lanes often hang over the end of a small local array, where the workspace has room for them.
    private void checkActiveLanes(Access access, Operand first, long stride, Operand whole, String otherwise) {
        Masks masks = new Masks(code, lanes);
        String passed = code.newLabel();
        code.proceedIf(code.not(whole), passed);
        for (Operand lane : List.of(masks.firstLane(access.mask()), masks.lastLane(access.mask()))) {
            code.expect(
                    Addressing.fits(code, code.add(first, code.multiply(lane, stride)), access.bytes(), access.size()),
                    otherwise);
        }
        code.fallInto(passed);
    }
}

package org.cruller.backend.codegen;

import static org.cruller.backend.ir.Type.I32;
import static org.cruller.backend.ir.Type.I64;

import java.util.List;
import java.util.function.IntFunction;
import org.cruller.backend.ir.Type;
import org.cruller.backend.vectorize.Region;
import org.cruller.backend.vectorize.Shape;

/** An access that takes each lane's elements from an address of its own, after one test for the whole vector. */
final class RowAccess implements Ways.Way {
    private static final long LONGEST_STRIDE = 1L << 32;

    private final Code code;
    private final Values values;
    private final int lanes;

    RowAccess(Code code, Values values, int lanes) {
        this.code = code;
        this.values = values;
        this.lanes = lanes;
    }

    /** Whether the lanes' addresses are one address plus constants, and idle lanes cannot overhang by too much. */
    static boolean hasPlainStride(Access access, Values values, int lanes) {
        Shape shape = access.shape(values);
        long longest = access.isInWorkspace() ? WorkspaceLayout.WIDEST_ACCESS / lanes - access.bytes() : LONGEST_STRIDE;
        return !shape.isVarying()
                && !(access.region() instanceof Region.Private)
                && shape.stride() >= -longest
                && shape.stride() <= longest;
    }

    /** Puts the vector in the workspace, since a load is cheaper than an extraction, and gives its address. */
    static Operand spilled(Code code, Operand vector) {
        Operand place = code.offset(Frame.WORKSPACE, WorkspaceLayout.INDICES_OFFSET);
        code.store(vector, place);
        return place;
    }

    /** The addresses that lie at the spilled offsets from the base. */
    static IntFunction<Operand> rows(Code code, Operand base, Operand spilled, Type offset) {
        return lane ->
                code.offset(base, code.resize(code.load(offset, spilled, (long) lane * offset.bytes()), I64, false));
    }

    @Override
    public boolean suits(Access access) {
        return lanes >= 4 && !access.isAtomic();
    }

    @Override
    public List<Operand> write(Access access, String otherwise) {
        IntFunction<Operand> rows = hasPlainStride(access, values, lanes)
                ? stridedRows(access, otherwise)
                : scatteredRows(access, otherwise);
        Transposer transposer = new Transposer(code, access.element(), access.isVolatile(), lanes, rows);
        if (access.isLoad()) {
            return transposer.load(access.count());
        }
        transposer.store(access.inputs());
        return List.of();
    }

    private IntFunction<Operand> stridedRows(Access access, String otherwise) {
        long stride = access.shape(values).stride();
        long extent = Math.abs(stride) * (lanes - 1) + access.bytes();
        Operand lowest = new StridedCheck(code, values, lanes).lowest(access, extent, otherwise);
        Operand first = code.offset(lowest, Math.max(0, -stride * (lanes - 1)));
        if (!access.isLoad() && !access.mask().isTrue()) {
            return withIdleLanesAside(access, first, Operand.ramp(new Type.Vector(I64, lanes), stride));
        }
        return lane -> code.offset(first, lane * stride);
    }

    private IntFunction<Operand> scatteredRows(Access access, String otherwise) {
        ScatteredCheck bounds = new ScatteredCheck(code, values, lanes);
        ScatteredCheck.Places places = bounds.check(access, otherwise);
        Operand base = code.offset(access.base(), places.start());
        Operand offsets = code.multiply(places.rows(), places.scale());
        if (!access.isLoad() && !access.mask().isTrue()) {
            return withIdleLanesAside(access, base, code.resize(offsets, I64, false));
        }
        return rows(code, base, spilled(code, code.select(access.mask(), offsets, offsets.like(0))), I32);
    }

    // Idle lanes write to the workspace, which costs less than a branch for each lane.
    private IntFunction<Operand> withIdleLanesAside(Access access, Operand base, Operand offsets) {
        Operand bin = code.offset(Frame.WORKSPACE, WorkspaceLayout.ELEMENTS_OFFSET);
        Operand distance = code.binary("sub", code.cast("ptrtoint", bin, I64), code.cast("ptrtoint", base, I64));
        Operand chosen = code.select(access.mask(), offsets, code.splat(distance, lanes));
        return rows(code, base, spilled(code, chosen), I64);
    }
}

package org.cruller.backend.codegen;

import static org.cruller.backend.codegen.Operand.i64;
import static org.cruller.backend.ir.Type.I32;
import static org.cruller.backend.ir.Type.I64;

import org.cruller.backend.ir.Type;
import org.cruller.backend.vectorize.Region;

/** The bounds check of an access whose lanes lie anywhere in one region, which takes 32-bit vectors. */
record ScatteredCheck(Code code, Values values, int lanes) {
    private static final long MOST_ROWS = 1 << 30;
    private static final long LARGEST_SCALE = 1 << 20;

    /**
     * Places that lie {@code start + scale * rows} bytes into the region.
     *
     * @param inside the lanes that are in bounds; for those the sum fits an int, and row 0 is in bounds too
     */
    record Places(Operand start, long scale, Operand rows, Operand inside) {}

    /** Leaves for the label unless each lane that is on is in bounds. */
    Places check(Access access, String otherwise) {
        Places places = locate(access);
        code.expect(new Masks(code, lanes).holdsIn(access.mask(), places.inside()), otherwise);
        if (!(access.region() instanceof Region.Private variable)) {
            return places;
        }
        Operand rows = Addressing.interleave(code, variable, bytesOf(places), access.bytes(), lanes);
        return new Places(i64(0), 1, code.add(rows, Operand.ramp(rows.type(), variable.granule())), places.inside());
    }

    Places locate(Access access) {
        Offsets offsets = values.offsets(access.offset());
        Operand rest = access.fromBase(offsets.rest(), code);
        Operand index = offsets.index() == null ? Operand.ramp(new Type.Vector(I32, lanes), 1) : offsets.index();
        long scale = offsets.scale();
        // Sizes are cut to what an int can reach; the rest of a larger region is served lane by lane.
        Operand size = code.intrinsic("umin", access.size(), i64(Integer.MAX_VALUE));
        boolean proven = access.fits(values.range(access.offset()));
        Operand all = code.splat(Operand.TRUE, lanes);
        Long fixed = rest.known();
        boolean near = fixed != null && Math.abs((double) fixed) < MOST_ROWS;
        boolean isLong = index.type().element().bits() > Integer.SIZE;
        if ((isLong && access.range() != null) || scale <= 0 || scale > LARGEST_SCALE) {
            Operand wide =
                    code.add(code.multiply(code.resize(index, I64, offsets.signed()), scale), code.splat(rest, lanes));
            return new Places(
                    i64(0),
                    1,
                    code.resize(wide, I32, false),
                    proven ? all : Addressing.fits(code, wide, access.bytes(), size));
        }
        Operand fitsInt = isLong && !proven ? fitsInt(index) : all;
        index = code.resize(index, I32, false);
        // The rest is split into whole rows, which join the index, and a start within the first row.
        Operand biased = code.add(rest, MOST_ROWS * scale);
        Operand start = code.binary("urem", biased, i64(scale));
        Operand skipped = code.add(code.resize(code.binary("udiv", biased, i64(scale)), I32, false), -MOST_ROWS);
        Operand rows = code.add(index, code.splat(skipped, lanes));
        if (proven && near) {
            return new Places(start, scale, rows, all);
        }
        Operand room = code.intrinsic("usub.sat", code.add(size, scale), code.add(start, access.bytes()));
        Operand count = code.intrinsic("umin", code.binary("udiv", room, i64(scale)), i64(MOST_ROWS));
        Operand limit = code.select(code.compare("ult", biased, 2 * MOST_ROWS * scale), count, i64(0));

        Operand inside =
                code.and(fitsInt, code.compare("ult", rows, code.splat(code.resize(limit, I32, false), lanes)));
        if (!offsets.signed() && !rest.isZero()) {
            inside = code.and(inside, code.compare("sge", index, 0));
        }
        return new Places(start, scale, rows, inside);
    }

    private Operand fitsInt(Operand longs) {
        Operand halves = code.bitcast(longs, new Type.Vector(I32, 2 * lanes));
        Operand low = code.shuffle(halves, halves, lanes, lane -> 2 * lane);
        Operand high = code.shuffle(halves, halves, lanes, lane -> 2 * lane + 1);
        return code.compare("eq", high, code.binary("ashr", low, low.like(Integer.SIZE - 1)));
    }

    Operand bytesOf(Places places) {
        return code.add(
                code.multiply(places.rows(), places.scale()),
                code.splat(code.resize(places.start(), I32, false), lanes));
    }
}

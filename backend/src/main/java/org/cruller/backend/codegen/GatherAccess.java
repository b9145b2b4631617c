package org.cruller.backend.codegen;

import static org.cruller.backend.codegen.Operand.i32;
import static org.cruller.backend.codegen.Operand.i64;
import static org.cruller.backend.ir.Type.I32;
import static org.cruller.backend.ir.Type.I64;

import java.util.ArrayList;
import java.util.List;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Type;
import org.cruller.backend.vectorize.Region;

/** An access whose lanes lie anywhere in one region: a test on 32-bit vectors, then gathers or scatters. */
final class GatherAccess implements Accesses.Way {
    private static final long MOST_ROWS = 1 << 30;
    private static final long LARGEST_SCALE = 1 << 20;

    /** Checked places: {@code start + scale * rows} bytes into the region, which fits an int. */
    private record Places(Operand start, long scale, Operand rows) {}

    private final Code code;
    private final Values values;
    private final Masks masks;
    private final int lanes;

    GatherAccess(Code code, Values values, int lanes) {
        this.code = code;
        this.values = values;
        this.lanes = lanes;
        masks = new Masks(code, lanes);
    }

    @Override
    public boolean suits(Access access) {
        Target target = code.file().target();
        return lanes >= 8
                && (access.isLoad()
                        ? target != Target.SSE4
                        : access.instruction().op() == Op.STORE
                                && target == Target.AVX512
                                && access.element().bits() >= Integer.SIZE);
    }

    @Override
    public List<Operand> write(Access access, String otherwise) {
        Places places = check(access, otherwise);
        if (access.region() instanceof Region.Private variable) {
            Operand rows = Addressing.interleave(code, variable, bytesOf(places), access.bytes(), lanes);
            places = new Places(i64(0), 1, code.add(rows, Operand.ramp(rows.type(), variable.granule())));
        }
        if (access.element().bits() < Integer.SIZE) {
            return loadNarrow(access, places, otherwise);
        }
        List<Operand> elements = new ArrayList<>();
        for (int i = 0; i < access.count(); i++) {
            Operand pointers = pointers(access, places, i * access.element().bytes());
            if (access.isLoad()) {
                elements.add(gather(access.element(), pointers, access.mask()));
            } else {
                Operand value = values.vector(access.inputs().get(i));
                code.call(
                        Type.VOID,
                        "llvm.masked.scatter." + suffix(value.type()),
                        "",
                        value,
                        pointers,
                        i32(1),
                        access.mask());
            }
        }
        return elements;
    }

    private Places check(Access access, String otherwise) {
        Offsets offsets = values.offsets(access.offset());
        Operand rest = access.origin().isZero() ? offsets.rest() : code.binary("sub", offsets.rest(), access.origin());
        Operand index = offsets.index() == null ? Operand.ramp(new Type.Vector(I32, lanes), 1) : offsets.index();
        long scale = offsets.scale();
        // Sizes are cut to what an int can reach; the rest of a larger region is served lane by lane.
        Operand size = code.intrinsic("umin", access.size(), i64(Integer.MAX_VALUE));
        boolean proven = access.fits(values.range(access.offset()));
        if (index.type().element().bits() > Integer.SIZE || scale <= 0 || scale > LARGEST_SCALE) {
            Operand wide =
                    code.add(code.multiply(code.resize(index, I64, offsets.signed()), scale), code.splat(rest, lanes));
            code.expect(
                    proven
                            ? Operand.TRUE
                            : masks.holdsIn(access.mask(), Addressing.fits(code, wide, access.bytes(), size)),
                    otherwise);
            return new Places(i64(0), 1, code.resize(wide, I32, false));
        }
        // The rest is split into whole rows, which join the index, and a start within the first row.
        Operand biased = code.add(rest, MOST_ROWS * scale);
        Operand start = code.binary("urem", biased, i64(scale));
        Operand skipped = code.add(code.resize(code.binary("udiv", biased, i64(scale)), I32, false), -MOST_ROWS);
        Operand rows = code.add(index, code.splat(skipped, lanes));
        Operand near = code.compare("ult", biased, 2 * MOST_ROWS * scale);
        if (proven) {
            code.expect(near, otherwise);
            return new Places(start, scale, rows);
        }
        Operand room = code.intrinsic("usub.sat", code.add(size, scale), code.add(start, access.bytes()));
        Operand count = code.intrinsic("umin", code.binary("udiv", room, i64(scale)), i64(MOST_ROWS));
        Operand limit = code.resize(code.select(near, count, i64(0)), I32, false);
        Operand inside = code.compare("ult", rows, code.splat(limit, lanes));
        if (!offsets.signed() && !rest.isZero()) {
            inside = code.and(inside, code.compare("sge", index, 0));
        }
        code.expect(masks.holdsIn(access.mask(), inside), otherwise);
        return new Places(start, scale, rows);
    }

    // Gathers take whole ints. The last one is moved back where it would overhang the region.
    private List<Operand> loadNarrow(Access access, Places places, String otherwise) {
        List<Operand> elements = new ArrayList<>();
        int width = access.element().bytes();
        for (int done = 0; done < access.bytes(); done += Integer.BYTES) {
            Operand word;
            if (done + Integer.BYTES <= access.bytes()
                    || access.isInWorkspace()
                    || access.region() instanceof Region.ConstantVariable) {
                word = gather(I32, pointers(access, places, done), access.mask());
            } else {
                code.expect(code.compare("uge", access.size(), Integer.BYTES), otherwise);
                Operand last = code.add(code.intrinsic("umin", access.size(), i64(Integer.MAX_VALUE)), -Integer.BYTES);
                Operand wanted = code.add(bytesOf(places), done);
                Operand taken = code.intrinsic("umin", wanted, code.splat(code.resize(last, I32, false), lanes));
                Operand shift = code.binary(
                        "and", code.multiply(code.binary("sub", wanted, taken), Byte.SIZE), wanted.like(31));
                word = code.binary("lshr", gather(I32, code.offset(access.base(), taken), access.mask()), shift);
            }
            for (int at = 0; at < Math.min(Integer.BYTES, access.bytes() - done); at += width) {
                Operand bits = code.resize(
                        code.binary("lshr", word, word.like((long) at * Byte.SIZE)),
                        new Type.Int(width * Byte.SIZE),
                        false);
                elements.add(code.bitcast(bits, bits.type().withElement(access.element())));
            }
        }
        return elements;
    }

    private Operand bytesOf(Places places) {
        return code.add(
                code.multiply(places.rows(), places.scale()),
                code.splat(code.resize(places.start(), I32, false), lanes));
    }

    private Operand pointers(Access access, Places places, int displacement) {
        Operand base = code.offset(access.base(), code.add(places.start(), displacement));
        long unit = Math.min(Long.lowestOneBit(places.scale()), Long.BYTES);
        Operand units = code.multiply(places.rows(), places.scale() / unit);
        return code.value(
                units.type().withElement(Operand.POINTER),
                "getelementptr i" + unit * Byte.SIZE + ", " + base + ", " + units);
    }

    private Operand gather(Type element, Operand pointers, Operand mask) {
        Type type = new Type.Vector(element, lanes);
        return code.call(
                type, "llvm.masked.gather." + suffix(type), "", pointers, i32(1), mask, Operand.constant(type, 0));
    }

    private static String suffix(Type type) {
        return Code.suffix(type) + "." + Code.suffix(type.withElement(Operand.POINTER));
    }
}

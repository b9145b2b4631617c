package org.cruller.backend.codegen;

import static org.cruller.backend.codegen.Operand.i32;
import static org.cruller.backend.codegen.Operand.i64;
import static org.cruller.backend.ir.Type.I32;

import java.util.ArrayList;
import java.util.List;
import org.cruller.backend.ir.Type;
import org.cruller.backend.vectorize.Region;

/** A load of one word, or of a few bytes, from anywhere in one region, by the processor's gather. */
final class GatherAccess implements Ways.Way {
    private final Code code;
    private final Values values;
    private final ScatteredCheck bounds;
    private final int lanes;

    GatherAccess(Code code, Values values, int lanes) {
        this.code = code;
        this.values = values;
        this.lanes = lanes;
        bounds = new ScatteredCheck(code, values, lanes);
    }

    @Override
    public boolean suits(Access access) {
        boolean narrow = access.element().bits() < Integer.SIZE;
        return lanes >= 8
                && access.isLoad()
                && code.file().target() != Target.SSE4
                && (narrow || (access.count() == 1 && !RowAccess.hasPlainStride(access, values, lanes)));
    }

    @Override
    public List<Operand> write(Access access, String otherwise) {
        ScatteredCheck.Places places = bounds.check(access, otherwise);
        return access.element().bits() < Integer.SIZE
                ? loadNarrow(access, places, otherwise)
                : List.of(gather(access.element(), pointers(access, places, 0), access.mask()));
    }

    // Gathers take whole ints. The last one is moved back where it would overhang the region.
    private List<Operand> loadNarrow(Access access, ScatteredCheck.Places places, String otherwise) {
        List<Operand> words = new ArrayList<>();
        for (int done = 0; done < access.bytes(); done += Integer.BYTES) {
            if (done + Integer.BYTES <= access.bytes()
                    || access.isInWorkspace()
                    || access.region() instanceof Region.ConstantVariable) {
                words.add(gather(I32, pointers(access, places, done), access.mask()));
            } else {
                code.expect(code.compare("uge", access.size(), Integer.BYTES), otherwise);
                Operand last = code.add(code.intrinsic("umin", access.size(), i64(Integer.MAX_VALUE)), -Integer.BYTES);
                Operand wanted = code.add(bounds.bytesOf(places), done);
                Operand taken = code.intrinsic("umin", wanted, code.splat(code.resize(last, I32, false), lanes));
                Operand shift = code.binary(
                        "and", code.multiply(code.binary("sub", wanted, taken), Byte.SIZE), wanted.like(31));
                words.add(code.binary("lshr", gather(I32, code.offset(access.base(), taken), access.mask()), shift));
            }
        }
        List<Operand> elements = new ArrayList<>();
        for (int at = 0; at < access.bytes(); at += access.element().bytes()) {
            elements.add(Packing.unpack(code, words, at, access.element()));
        }
        return elements;
    }

    private Operand pointers(Access access, ScatteredCheck.Places places, int displacement) {
        Operand base = code.offset(access.base(), code.add(places.start(), displacement));
        long unit = Math.min(Long.lowestOneBit(places.scale()), Long.BYTES);
        Operand units = code.multiply(places.rows(), places.scale() / unit);
        return code.value(
                units.type().withElement(Operand.POINTER),
                "getelementptr i" + unit * Byte.SIZE + ", " + base + ", " + units);
    }

    private Operand gather(Type element, Operand pointers, Operand mask) {
        Type type = new Type.Vector(element, lanes);
        String name = "llvm.masked.gather." + Code.suffix(type) + "." + Code.suffix(pointers.type());
        return code.call(type, name, "", pointers, i32(1), mask, Operand.constant(type, 0));
    }
}

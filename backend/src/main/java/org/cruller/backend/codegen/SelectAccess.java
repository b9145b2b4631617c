package org.cruller.backend.codegen;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.cruller.backend.ir.Type;
import org.cruller.backend.vectorize.Region;

/** An access to a short private array at an index of each lane's own. Every element is visited, and the lanes choose. */
final class SelectAccess implements Ways.Way {
    private final Code code;
    private final Values values;
    private final int lanes;

    SelectAccess(Code code, Values values, int lanes) {
        this.code = code;
        this.values = values;
        this.lanes = lanes;
    }

    @Override
    public boolean suits(Access access) {
        // An element takes two or three instructions, and a gather or scatter about that many for each lane.
        int most = code.file().target().registers().lanes();
        return lanes >= 4
                && !access.isAtomic()
                && access.region() instanceof Region.Private variable
                && access.count() == 1
                && variable.granule() == access.bytes()
                && variable.size() <= (long) most * access.bytes();
    }

    @Override
    public List<Operand> write(Access access, String otherwise) {
        ScatteredCheck bounds = new ScatteredCheck(code, values, lanes);
        ScatteredCheck.Places places = bounds.locate(access);
        code.expect(new Masks(code, lanes).holdsIn(access.mask(), places.inside()), otherwise);
        Operand offsets = bounds.bytesOf(places);
        offsets = code.and(offsets, offsets.like(-access.bytes()));
        Operand chosen = Operand.constant(new Type.Vector(access.element(), lanes), 0);
        for (long offset = 0;
                offset + access.bytes() <= requireNonNull(access.size().known());
                offset += access.bytes()) {
            Operand place = code.offset(access.base(), offset * lanes);
            Operand here = code.compare("eq", offsets, offset);
            if (access.isLoad()) {
                chosen = code.select(here, code.load(chosen.type(), place), chosen);
            } else {
                WideAccess.storeWhere(
                        code,
                        access,
                        code.and(access.mask(), here),
                        access.inputs().getFirst(),
                        place);
            }
        }
        return access.isLoad() ? List.of(chosen) : List.of();
    }
}

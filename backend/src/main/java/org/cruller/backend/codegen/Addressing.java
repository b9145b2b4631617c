package org.cruller.backend.codegen;

import static org.cruller.backend.codegen.Operand.i64;

import org.cruller.backend.vectorize.Region;

/** The sums that turn a checked offset into a host address, on scalars or vectors. */
final class Addressing {
    private Addressing() {}

    /** Whether that many bytes fit at the offset. */
    static Operand fits(Code code, Operand offset, long bytes, Operand size) {
        Long known = size.known();
        Operand starts =
                known != null ? i64(Math.max(0, known + 1 - bytes)) : code.intrinsic("usub.sat", size, i64(bytes - 1));
        return code.compare("ult", offset, code.splat(starts, offset.type().length()));
    }

    /** Where the first lane's copy of that many bytes of a private variable lies. Each next lane's is a granule on. */
    static Operand interleave(Code code, Region.Private variable, Operand offset, int bytes, int lanes) {
        if (!variable.isInterleaved()) {
            return offset;
        }
        Operand row = code.multiply(code.binary("and", offset, offset.like(-variable.granule())), lanes);
        return bytes == variable.granule()
                ? row
                : code.add(row, code.binary("and", offset, offset.like(variable.granule() - bytes)));
    }
}

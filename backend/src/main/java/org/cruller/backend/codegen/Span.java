package org.cruller.backend.codegen;

import static org.cruller.backend.codegen.Operand.i64;
import static org.cruller.backend.ir.Type.I1;

/** The groups that one call runs, where vectors span groups. Both ends move up to where a vector begins. */
record Span(Operand first, Operand count) {
    /**
     * @param groupWidth the local size in the direction of the lanes
     * @param rowLength how many groups lie in that direction
     */
    Span aligned(Code code, int lanes, Operand groupWidth, Operand rowLength) {
        Operand widthBits = code.binary(
                "sub", i64(Long.SIZE), code.intrinsic("ctlz", code.add(groupWidth, -1), Operand.constant(I1, 0)));
        Operand granule = code.binary(
                "shl", i64(1), code.intrinsic("usub.sat", i64(Integer.numberOfTrailingZeros(lanes)), widthBits));
        Operand start = moveUp(code, first, granule, rowLength);
        return new Span(start, code.binary("sub", moveUp(code, code.add(first, count), granule, rowLength), start));
    }

    private static Operand moveUp(Code code, Operand group, Operand granule, Operand rowLength) {
        Operand inRow = code.binary("urem", group, rowLength);
        Operand step = code.and(code.binary("sub", i64(0), inRow), code.add(granule, -1));
        return code.add(group, code.intrinsic("umin", step, code.binary("sub", rowLength, inRow)));
    }
}

package org.cruller.backend.codegen;

import java.util.List;
import org.cruller.backend.ir.Detail;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;
import org.cruller.backend.vectorize.Range;
import org.cruller.backend.vectorize.Region;
import org.jspecify.annotations.Nullable;

/**
 * One load, store or atomic of a vector of work-items.
 *
 * @param base where the region lies on the host; for private memory, the first lane's
 * @param origin what to take from an offset first; 0 unless the access may lead anywhere
 * @param range for such an access, the range that it last led to, which the other fields were read from
 * @param mask has a lane on
 */
record Access(
        Instruction instruction,
        Region region,
        Operand base,
        Operand size,
        Operand origin,
        @Nullable Operand range,
        Operand mask) {
    Value offset() {
        return instruction.operand(1);
    }

    /** What a store or an atomic is given. */
    List<Value> inputs() {
        return instruction.operands().subList(2, instruction.operands().size());
    }

    boolean isLoad() {
        return instruction.op() == Op.LOAD;
    }

    boolean isVolatile() {
        return instruction.detail() instanceof Detail.Access access && access.isVolatile();
    }

    Type element() {
        return isLoad() ? instruction.type().element() : inputs().getFirst().type();
    }

    /** How many elements lie side by side for each work-item. */
    int count() {
        return instruction.op() == Op.STORE
                ? inputs().size()
                : instruction.type().length();
    }

    int bytes() {
        return count() * element().bytes();
    }

    /** Whether only this host thread uses the region, and a vector may overhang it. */
    boolean isInWorkspace() {
        return region instanceof Region.Private
                || region instanceof Region.LocalVariable
                || region instanceof Region.LocalArgument
                || region instanceof Region.AllLocal;
    }

    /** Whether any offset in the range is in bounds. */
    boolean fits(Range offsets) {
        Long known = size.known();
        return known != null && offsets.isWithin(0, known - bytes());
    }
}

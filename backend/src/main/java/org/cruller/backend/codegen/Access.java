package org.cruller.backend.codegen;

import static org.cruller.backend.codegen.Operand.i64;

import java.util.List;
import org.cruller.backend.ir.Detail;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;
import org.cruller.backend.vectorize.Range;
import org.cruller.backend.vectorize.Region;
import org.cruller.backend.vectorize.Shape;
import org.jspecify.annotations.Nullable;

/**
 * One load, store or atomic of a vector of work-items.
 *
 * @param instruction for several neighbours that are made as one, the lowest
 * @param mask has a lane on
 * @param count how many elements lie side by side for each work-item
 * @param inputs the vectors that a store or an atomic is given
 * @param isScattered whether to take the lanes to lie anywhere, whatever the offset's shape says
 */
record Access(
        Instruction instruction,
        Area area,
        Operand mask,
        Type element,
        int count,
        List<Operand> inputs,
        boolean isScattered) {
    Access(Instruction instruction, Area area, Operand mask, Type element, int count, List<Operand> inputs) {
        this(instruction, area, mask, element, count, inputs, false);
    }

    /**
     * The memory that an access is checked against.
     *
     * @param base where the region lies on the host; for private memory, the first lane's
     * @param origin what to take from an offset first; 0 unless the access may lead anywhere
     * @param range for such an access, the range that it last led to, which the other fields were read from
     */
    record Area(
            Region region,
            Operand base,
            Operand size,
            Operand origin,
            @Nullable Operand range) {
        Area cutTo(long bytes, Code code) {
            boolean fits = bytes == Long.MAX_VALUE || size.known() != null;
            return fits ? this : new Area(region, base, code.intrinsic("umin", size, i64(bytes)), origin, range);
        }
    }

    static Type elementOf(Instruction access) {
        return access.op() == Op.LOAD
                ? access.type().element()
                : access.operand(2).type();
    }

    static int countOf(Instruction access) {
        return access.op() == Op.STORE
                ? access.operands().size() - 2
                : access.type().length();
    }

    Access with(List<Operand> given) {
        return new Access(instruction, area, mask, element, count, given, isScattered);
    }

    Access scattered() {
        return new Access(instruction, area, mask, element, count, inputs, true);
    }

    /** That of the offset. */
    Shape shape(Values values) {
        return isScattered ? Shape.VARYING : values.shape(offset());
    }

    /** Whether a store has all its elements in one vector, in memory order. */
    boolean isInterleaved() {
        return !isLoad() && inputs.size() < count;
    }

    Region region() {
        return area.region();
    }

    Operand base() {
        return area.base();
    }

    Operand size() {
        return area.size();
    }

    @Nullable
    Operand range() {
        return area.range();
    }

    Value offset() {
        return instruction.operand(1);
    }

    /** An offset as the kernel has it, counted from the base. */
    Operand fromBase(Operand offset, Code code) {
        return area.origin().isZero() ? offset : code.binary("sub", offset, area.origin());
    }

    boolean isLoad() {
        return instruction.op() == Op.LOAD;
    }

    boolean isAtomic() {
        return instruction.op() == Op.ATOMIC;
    }

    boolean isVolatile() {
        return instruction.detail() instanceof Detail.Access access && access.isVolatile();
    }

    int bytes() {
        return count * element.bytes();
    }

    boolean isInWorkspace() {
        return region().isInWorkspace();
    }

    /** Whether any offset in the range is in bounds. */
    boolean fits(Range offsets) {
        Long known = size().known();
        return known != null && offsets.isWithin(0, known - bytes());
    }
}

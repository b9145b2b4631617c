package org.cruller.backend.passes;

import java.util.List;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Builder;
import org.cruller.backend.ir.Comparison;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Detail;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;

/**
 * Reads a short private array of generic pointers, at an index that is not constant, by choosing among all its elements.
 * The array can then be promoted, and its pointers traced.
 */
final class UnrollPointerTables {
    private static final int MOST_POINTERS = 8;

    private UnrollPointerTables() {}

    static boolean run(Function function) {
        Builder prologue = new Builder(new Block());
        boolean changed =
                Rewriter.rewrite(function, (load, builder) -> isLookUp(load) ? unroll(load, builder, prologue) : null);
        function.entry().instructions().addAll(0, prologue.block().instructions());
        return changed;
    }

    private static boolean isLookUp(Instruction load) {
        return load.type().equals(Type.GENERIC_POINTER)
                && load.detail() instanceof Detail.Access access
                && !access.isVolatile()
                && access.alignment() >= Long.BYTES
                && load.operand(0) instanceof Instruction place
                && place.op() == Op.OFFSET
                && !(place.operand(1) instanceof Constant)
                && place.operand(0) instanceof Instruction table
                && table.detail() instanceof Detail.Allocation memory
                && memory.size() <= MOST_POINTERS * Long.BYTES;
    }

    private static Value unroll(Instruction load, Builder builder, Builder prologue) {
        Instruction place = (Instruction) load.operand(0);
        Instruction table = (Instruction) place.operand(0);
        Value offset = place.operand(1);
        // An index out of bounds is still to be reported, so a stand-in of the same size is read in the old way.
        Value standIn = builder.apply(Op.OFFSET, prologue.add(table.copy()), offset);
        builder.emit(Op.LOAD, Type.I64, new Detail.Access(Long.BYTES, true), List.of(standIn));
        Value chosen = Constant.zero(load.type());
        for (long at = 0; at + Long.BYTES <= ((Detail.Allocation) table.detail()).size(); at += Long.BYTES) {
            Value element = builder.emit(Op.LOAD, load.type(), load.detail(), List.of(builder.offset(table, at)));
            chosen = builder.select(builder.compare(Comparison.EQ, offset, Constant.i64(at)), element, chosen);
        }
        return chosen;
    }
}

package org.cruller.backend.vectorize;

import static org.cruller.backend.ir.Type.I32;
import static org.cruller.backend.ir.Type.I64;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cruller.backend.ir.Builder;
import org.cruller.backend.ir.Comparison;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Value;
import org.cruller.backend.passes.Rewriter;
import org.jspecify.annotations.Nullable;

/** Compares and converts as signed ints what is known to fit one: those take half the registers and one instruction. */
final class NarrowOperands {
    private NarrowOperands() {}

    static boolean run(Function function, Divergence divergence) {
        Map<Value, Value> replacements = new HashMap<>();
        Rewriter.rewrite(function, replacements, (instruction, builder) -> narrow(instruction, builder, divergence));
        return !replacements.isEmpty();
    }

    private static @Nullable Value narrow(Instruction instruction, Builder builder, Divergence divergence) {
        return switch (instruction.op()) {
            case COMPARE -> comparison(instruction, builder, divergence);
            case SIGNED_TO_REAL, UNSIGNED_TO_REAL -> conversion(instruction, builder, divergence);
            default -> null;
        };
    }

    private static @Nullable Value conversion(Instruction conversion, Builder builder, Divergence divergence) {
        Value whole = conversion.operand(0);
        boolean signed = conversion.op() == Op.SIGNED_TO_REAL;
        if (whole.type().bits() < (signed ? Long.SIZE : Integer.SIZE)
                || whole.type().bits() > Long.SIZE
                || divergence.isUniform(whole)
                || !divergence.range(whole).isWithin(signed ? Integer.MIN_VALUE : 0, Integer.MAX_VALUE)) {
            return null;
        }
        return builder.emit(Op.SIGNED_TO_REAL, conversion.type(), builder.resize(whole, I32, false));
    }

    /** Of an id with a uniform long, which is clamped to an int first. */
    private static @Nullable Value comparison(Instruction compare, Builder builder, Divergence divergence) {
        if (!compare.operand(0).type().equals(I64)) {
            return null;
        }
        int own = divergence.isUniform(compare.operand(0)) ? 1 : 0;
        Value id = compare.operand(own);
        Value limit = compare.operand(1 - own);
        if (divergence.isUniform(id)
                || !divergence.shape(id).isAffine()
                || !divergence.isUniform(limit)
                || !divergence.range(id).isWithin(0, Integer.MAX_VALUE - 1)) {
            return null;
        }
        Comparison relation = (Comparison) compare.detail();
        Comparison signed = relation.signed();
        Value most = Constant.i64(Integer.MAX_VALUE);
        Value clamped = signed != relation
                ? builder.apply(Op.UMIN, limit, most)
                : builder.apply(Op.SMAX, builder.apply(Op.SMIN, limit, most), Constant.i64(-1));
        List<Value> ints = List.of(builder.resize(id, I32, false), builder.resize(clamped, I32, false));
        return builder.compare(signed, ints.get(own), ints.get(1 - own));
    }
}

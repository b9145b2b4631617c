package org.cruller.backend.builtins;

import static org.cruller.backend.ir.Type.I32;

import java.util.List;
import org.cruller.backend.ir.Combiner;
import org.cruller.backend.ir.Comparison;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Type;
import org.cruller.backend.ir.Value;
import org.cruller.backend.ir.WorkItem;
import org.jspecify.annotations.Nullable;

/**
 * Votes, reductions and scans over a sub-group or a work-group, and the work-group's broadcast. A work-group function
 * is its sub-group's, then one step of the group's running total, then a barrier.
 */
final class Collectives {
    private static final String INFIX = "_group_";

    private final Code code;
    private final SubGroupFunctions subGroup;
    private final Call call;
    private final boolean wholeGroup;

    Collectives(Code code, SubGroupFunctions subGroup, Call call) {
        this.code = code;
        this.subGroup = subGroup;
        this.call = call;
        wholeGroup = call.name().startsWith("work_group_");
    }

    @Nullable
    Value expand() {
        String name = call.name();
        if (!wholeGroup && !name.startsWith("sub_group_") && !name.startsWith("intel_sub_group_")) {
            return null;
        }
        return switch (name.substring(name.indexOf(INFIX) + INFIX.length())) {
            case "any" -> vote(Comparison.NE);
            case "all" -> code.apply(Op.XOR, vote(Comparison.EQ), 1);
            case "broadcast" -> broadcast();
            case "reduce_add", "reduce_min", "reduce_max" -> code.demote(reduce(combiner(), operand()), call.result());
            case "scan_inclusive_add", "scan_inclusive_min", "scan_inclusive_max" -> scan(true);
            case "scan_exclusive_add", "scan_exclusive_min", "scan_exclusive_max" -> scan(false);
            default -> null;
        };
    }

    private Value vote(Comparison withZero) {
        return code.resize(reduce(Combiner.OR, code.compare(withZero, operand(), 0)), I32, false);
    }

    private Value reduce(Combiner combiner, Value value) {
        Value own = emit(Op.REDUCE, combiner, value);
        return wholeGroup ? total(combiner, own) : own;
    }

    private Value scan(boolean inclusive) {
        Combiner combiner = combiner();
        Value upToHere = emit(Op.SCAN, combiner, operand());
        Value result = inclusive
                ? upToHere
                : code.select(
                        code.compare(Comparison.EQ, subGroup.lane(), 0),
                        combiner.identity(upToHere.type()),
                        subGroup.shuffle(upToHere, code.apply(Op.SUB, subGroup.lane(), 1)));
        if (wholeGroup) {
            Value sum = subGroup.shuffle(upToHere, Constant.i32(subGroup.size() - 1));
            result = code.apply(combiner.op(), emit(Op.ACCUMULATE, combiner, sum), result);
            code.builder().emit(Op.BARRIER, Type.VOID);
        }
        return code.demote(result, call.result());
    }

    private Value broadcast() {
        Value linear = call.argument(call.count() - 1);
        for (int d = call.count() - 3; d >= 0; d--) {
            Value rows = code.apply(Op.MUL, linear, code.builder().workItem(WorkItem.Query.LOCAL_SIZE, d));
            linear = code.apply(Op.ADD, rows, call.argument(d + 1));
        }
        linear = code.resize(linear, I32, false);
        Value bits = code.bits(subGroup.shuffle(call.argument(0), linear));
        Value isHere = code.compare(Comparison.EQ, subGroup.id(), code.apply(Op.UDIV, linear, subGroup.size()));
        return code.bitcast(total(Combiner.OR, code.select(isHere, bits, Constant.zero(bits.type()))), call.result());
    }

    private Value total(Combiner combiner, Value ofSubGroup) {
        emit(Op.ACCUMULATE, combiner, ofSubGroup);
        code.builder().emit(Op.BARRIER, Type.VOID);
        return code.builder().emit(Op.ACCUMULATED, ofSubGroup.type());
    }

    private Value operand() {
        Value value = call.argument(0);
        if (!(value.type() instanceof Type.Int || value.type() instanceof Type.Real)) {
            throw new Call.NoSuchOverload();
        }
        return code.promote(value);
    }

    private Combiner combiner() {
        boolean real = call.result() instanceof Type.Real;
        if (call.name().endsWith("_add")) {
            return real ? Combiner.FADD : Combiner.ADD;
        }
        if (call.name().endsWith("_min")) {
            return real ? Combiner.FMIN : call.signed() ? Combiner.SMIN : Combiner.UMIN;
        }
        return real ? Combiner.FMAX : call.signed() ? Combiner.SMAX : Combiner.UMAX;
    }

    private Value emit(Op op, Combiner combiner, Value value) {
        return code.builder().emit(op, value.type(), combiner, List.of(value));
    }
}

package org.cruller.backend.vectorize;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.cruller.backend.ir.Atomic;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Detail;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Value;

/** Finds the accesses by which a work-item may watch for another's write. */
final class Polling {
    private Polling() {}

    /** The reads that may poll, and all that is computed from them. */
    static Set<Value> polledValues(Function kernel) {
        List<Instruction> instructions = kernel.instructions();
        // An exchange that is tried again with what it found ends without help from others.
        Set<Value> retried = new HashSet<>();
        for (Instruction instruction : instructions) {
            if (instruction.detail() == Atomic.COMPARE_EXCHANGE && follows(instruction.operand(1), instruction)) {
                retried.add(instruction.operand(0));
            }
        }
        Set<Value> polled = new HashSet<>();
        for (Instruction instruction : instructions) {
            if (mayPoll(instruction) && !retried.contains(instruction.operand(0))) {
                polled.add(instruction);
            }
        }
        for (boolean grew = !polled.isEmpty(); grew; ) {
            grew = false;
            for (Instruction user : instructions) {
                grew |= !Collections.disjoint(polled, user.operands()) && polled.add(user);
            }
        }
        return polled;
    }

    /** Whether the value may be one that was read from the exchange's own address. */
    private static boolean follows(Value expected, Instruction exchange) {
        Set<Value> seen = new HashSet<>();
        List<Value> pending = new ArrayList<>(List.of(expected));
        while (!pending.isEmpty()) {
            if (pending.removeLast() instanceof Instruction source && seen.add(source)) {
                if (source.op() == Op.PHI || source.op() == Op.BITCAST || source.op() == Op.SELECT) {
                    pending.addAll(source.operands());
                } else if (source.op().isAccess() && source.operand(0) == exchange.operand(0)) {
                    return true;
                }
            }
        }
        return false;
    }

    static boolean mayPoll(Instruction instruction) {
        return switch (instruction.detail()) {
            case Detail.Access access -> instruction.op() == Op.LOAD && access.isVolatile();
            case Atomic counting
            when counting == Atomic.ADD || counting == Atomic.SUB ->
                instruction.operand(1) instanceof Constant step && step.bits() == 0;
            case Atomic _ -> true;
            default -> false;
        };
    }
}

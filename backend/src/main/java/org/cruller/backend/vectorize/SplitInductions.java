package org.cruller.backend.vectorize;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.cruller.backend.analysis.Loop;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Detail;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.SourceLine;
import org.cruller.backend.ir.Value;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites a counter that starts apart in each lane and then takes uniform steps as its start plus a uniform counter.
 * What is known of the start, such as that it is likely contiguous, then holds in every round.
 */
public final class SplitInductions {
    private SplitInductions() {}

    /** @param function in canonical form */
    static boolean run(Function function, Divergence divergence) {
        Schedule schedule = divergence.linearization().schedule();
        Map<Value, Value> replacements = new HashMap<>();
        for (Loop loop : schedule.loops().all()) {
            Block header = loop.header();
            Block preheader = schedule.predecessors(header).getFirst();
            Block latch = schedule.predecessors(header).getLast();
            for (Instruction phi : header.phis()) {
                Value start = phi.incoming(preheader);
                Value step = stepOf(phi, latch);
                Shape shape = divergence.shape(start);
                boolean gains = shape.kind() == Shape.Kind.LIKELY
                        || (shape.isVarying() && phi.type().bits() >= Integer.SIZE);
                if (step == null || !gains || !divergence.isUniform(step)) {
                    continue;
                }
                Instruction counter = Instruction.phi(phi.type());
                Instruction next = sum(counter, step);
                counter.addIncoming(preheader, Constant.zero(phi.type()));
                counter.addIncoming(latch, next);
                latch.instructions().add(latch.instructions().size() - 1, next);
                header.instructions().set(header.instructions().indexOf(phi), counter);
                Instruction total = sum(start, counter);
                header.instructions().add(header.phis().size(), total);
                replacements.put(phi, total);
            }
        }
        function.replaceUses(replacements);
        return !replacements.isEmpty();
    }

    /** What each round adds to a phi of a loop's header, or null if it does something else. */
    public static @Nullable Value stepOf(Instruction phi, Block latch) {
        if (!(phi.incoming(latch) instanceof Instruction sum) || sum.op() != Op.ADD) {
            return null;
        }
        return sum.operand(0) == phi ? sum.operand(1) : sum.operand(1) == phi ? sum.operand(0) : null;
    }

    private static Instruction sum(Value left, Value right) {
        return new Instruction(Op.ADD, left.type(), Detail.NONE, List.of(left, right), SourceLine.UNKNOWN);
    }
}

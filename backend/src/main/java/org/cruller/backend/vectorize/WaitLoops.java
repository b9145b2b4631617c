package org.cruller.backend.vectorize;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.cruller.backend.analysis.ControlFlow;
import org.cruller.backend.analysis.Loop;
import org.cruller.backend.analysis.Loops;
import org.cruller.backend.ir.Atomic;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Comparison;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Value;
import org.cruller.backend.ir.WorkItem;

/**
 * Finds loops that only another work-item of the same group may end, such as a spin lock's. Lanes that run in step would
 * wait in one for ever: the lane that has the lock goes on only when all the others have it too.
 */
public final class WaitLoops {
    private static final int ID_DEPTH = 6;

    private final ControlFlow flow;
    private final Loops loops;
    private final Map<Value, Block> homes;
    private final PointerOrigins origins;

    private WaitLoops(Function kernel) {
        flow = new ControlFlow(kernel);
        loops = new Loops(flow);
        homes = Edges.definingBlocks(kernel);
        origins = new PointerOrigins(kernel);
    }

    public static boolean areIn(Function kernel) {
        Set<Value> polled = Polling.polledValues(kernel);
        return !polled.isEmpty() && new WaitLoops(kernel).any(polled);
    }

    /**
     * Whether each of the loops takes a lock that the same work-item then gives back. Work-items that run one after
     * another never find such a lock taken by their own group.
     */
    static boolean areLocks(Function kernel, Set<Block> headers) {
        WaitLoops waits = new WaitLoops(kernel);
        for (Block block : waits.flow.blocks()) {
            Loop loop = waits.loops.of(block);
            if (loop == null || !headers.contains(loop.header())) {
                continue;
            }
            for (Instruction source : waits.sourcesIn(loop, block.terminator())) {
                if (Polling.mayPoll(source) && !waits.takesLock(loop, source)) {
                    return false;
                }
            }
        }
        return true;
    }

    private boolean takesLock(Loop loop, Instruction poll) {
        if ((poll.detail() != Atomic.EXCHANGE && poll.detail() != Atomic.COMPARE_EXCHANGE)
                || !(poll.operand(1) instanceof Constant first)) {
            return false;
        }
        for (Block block : flow.blocks()) {
            for (Instruction release :
                    flow.dominates(loop.header(), block) ? block.instructions() : List.<Instruction>of()) {
                if ((release.op() == Op.STORE || release.detail() == Atomic.EXCHANGE)
                        && release.operand(0) == poll.operand(0)
                        && release.operand(1) instanceof Constant free
                        && free.equals(first) == (poll.detail() == Atomic.COMPARE_EXCHANGE)) {
                    return true;
                }
            }
        }
        return false;
    }

    private boolean any(Set<Value> polled) {
        for (Block block : flow.blocks()) {
            Loop loop = loops.of(block);
            if (loop == null || !polled.contains(block.terminator())) {
                continue;
            }
            for (Instruction source : sourcesIn(loop, block.terminator())) {
                // One work-item that polls global memory for its group waits for another group, and vectors are faster.
                if (Polling.mayPoll(source)
                        && polled.contains(source)
                        && !endsByItself(loop)
                        && (origins.space(source.operand(0)) == PointerOrigins.Space.LOCAL || !isForOneId(loop))) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Whether some way out depends on something that changes from round to round, such as a count or an address. */
    private boolean endsByItself(Loop loop) {
        for (Block block : flow.blocks()) {
            for (Block successor : block.successors()) {
                if (loops.contains(loop, block)
                        && !loops.contains(loop, successor)
                        && advances(loop, block.terminator())) {
                    return true;
                }
            }
        }
        return false;
    }

    private boolean advances(Loop loop, Instruction exit) {
        for (Instruction source : sourcesIn(loop, exit)) {
            if (source.op() == Op.ATOMIC && !Polling.mayPoll(source)) {
                return true;
            }
            if (source.op() == Op.PHI && homes.get(source) == loop.header() && feedsItself(loop, source)) {
                return true;
            }
        }
        return false;
    }

    /** Whether the next round's value is computed from this one's, and not only chosen. */
    private boolean feedsItself(Loop loop, Instruction phi) {
        for (Instruction step : sourcesIn(loop, phi)) {
            if (step.op() != Op.PHI
                    && step.op() != Op.SELECT
                    && step.type().bits() > 1
                    && sourcesIn(loop, step).contains(phi)) {
                return true;
            }
        }
        return false;
    }

    /** Whether the loop lies behind a test that an id equals something. */
    private boolean isForOneId(Loop loop) {
        for (Block block = loop.header();
                flow.immediateDominator(block) != block;
                block = flow.immediateDominator(block)) {
            Instruction branch = flow.immediateDominator(block).terminator();
            if (branch.op() == Op.BRANCH
                    && flow.predecessors(block).size() <= (block == loop.header() ? 2 : 1)
                    && pinsId(branch.operand(0), branch.targets().getFirst() == block)) {
                return true;
            }
        }
        return false;
    }

    private static boolean pinsId(Value condition, boolean holds) {
        if (!(condition instanceof Instruction test)) {
            return false;
        }
        if (test.op() == (holds ? Op.AND : Op.OR)) {
            return pinsId(test.operand(0), holds) || pinsId(test.operand(1), holds);
        }
        if (test.op() == Op.SELECT && test.operand(holds ? 2 : 1).equals(holds ? Constant.FALSE : Constant.TRUE)) {
            return pinsId(test.operand(0), holds) || pinsId(test.operand(holds ? 1 : 2), holds);
        }
        return test.detail() == (holds ? Comparison.EQ : Comparison.NE)
                && (isId(test.operand(0), ID_DEPTH) || isId(test.operand(1), ID_DEPTH));
    }

    /** Whether the value is the id in x, perhaps converted, or joined with others as in a linear id. */
    private static boolean isId(Value value, int depth) {
        if (depth == 0 || !(value instanceof Instruction made)) {
            return false;
        }
        return switch (made.op()) {
            case TRUNCATE, ZERO_EXTEND, SIGN_EXTEND -> isId(made.operand(0), depth - 1);
            case ADD, OR -> isId(made.operand(0), depth - 1) || isId(made.operand(1), depth - 1);
            case AND -> made.operand(1).equals(Constant.i64(0xffffffffL)) && isId(made.operand(0), depth - 1);
            default ->
                made.detail() instanceof WorkItem id
                        && id.dimension() == 0
                        && (id.query() == WorkItem.Query.LOCAL_ID || id.query() == WorkItem.Query.GLOBAL_ID);
        };
    }

    /** The instructions of the loop that the user is computed from. */
    private Set<Instruction> sourcesIn(Loop loop, Instruction user) {
        Set<Instruction> sources = new HashSet<>();
        for (List<Value> pending = new ArrayList<>(user.operands()); !pending.isEmpty(); ) {
            Value value = pending.removeLast();
            Block home = homes.get(value);
            if (home != null
                    && loops.contains(loop, home)
                    && value instanceof Instruction source
                    && sources.add(source)) {
                pending.addAll(source.operands());
            }
        }
        return sources;
    }
}

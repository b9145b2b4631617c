package org.cruller.backend.vectorize;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.cruller.backend.analysis.Loop;
import org.cruller.backend.analysis.Loops;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.jspecify.annotations.Nullable;

/**
 * Where a whole vector goes after each block (partial linearization: Moll and Hack, PLDI 2018). When lanes part, the
 * vector takes the way that comes first in the schedule, and the other edge waits. Every later jump goes to the
 * earliest of its own target and those of the waiting edges. Where nothing waits, a branch stays as it was.
 */
public final class Linearization {
    /** Below this many instructions, running a block with no lane on is cheaper than testing for that. */
    private static final int CHEAP_BLOCK = 8;

    /** Lanes that wait to go from one block to another; {@code earlier} if since an earlier round of a loop. */
    private record Waiting(Block from, Block to, boolean earlier) {
        @Override
        public boolean equals(Object other) {
            return other instanceof Waiting edge && from == edge.from && to == edge.to && earlier == edge.earlier;
        }

        @Override
        public int hashCode() {
            return from.hashCode() * 31 + to.hashCode();
        }
    }

    private static final class Visit {
        final Set<Waiting> waiting = new HashSet<>();
        final List<Block> next = new ArrayList<>(2);
        boolean inheritsMask;
        boolean mayBeEmpty;

        @Nullable
        Block skip;
    }

    private final Schedule schedule;
    private final Set<Block> divergentBranches;
    private final Set<Loop> divergentLoops = new HashSet<>();
    private final Set<Block> mixing = new HashSet<>();
    private final Map<Block, Visit> visits = new HashMap<>();

    Linearization(Schedule schedule, Set<Block> divergentBranches) {
        this.schedule = schedule;
        this.divergentBranches = Set.copyOf(divergentBranches);
        int known;
        do {
            known = divergentLoops.size();
            for (Block block : schedule.blocks()) {
                visits.put(block, new Visit());
            }
            for (Block block : schedule.blocks()) {
                visit(block);
            }
        } while (divergentLoops.size() > known);
    }

    public Schedule schedule() {
        return schedule;
    }

    /** Whether lanes may leave this block by both of its edges at once. */
    public boolean isDivergent(Block block) {
        return divergentBranches.contains(block);
    }

    /** Whether lanes that came by different edges, or at different times, may enter this block together. */
    public boolean mixesLanes(Block block) {
        return mixing.contains(block);
    }

    /** Whether this block always has the lanes of its {@link Schedule#parent}, or of the whole call if it has none. */
    public boolean inheritsMask(Block block) {
        return visitOf(block).inheritsMask;
    }

    /** Whether this block always has all the lanes of the call. */
    boolean hasAllLanes(Block block) {
        for (Block above = block; above != null; above = schedule.parent(above)) {
            if (!inheritsMask(above)) {
                return false;
            }
        }
        return true;
    }

    /** Where to go instead if no lane is on, or null if that need not be tested. */
    public @Nullable Block skip(Block block) {
        return visitOf(block).skip;
    }

    /** Where to go after taking the successor with this index; null at the end. A divergent branch has just one. */
    public @Nullable Block next(Block block, int successor) {
        List<Block> next = visitOf(block).next;
        return next.isEmpty() ? null : next.get(successor);
    }

    private Visit visitOf(Block block) {
        return requireNonNull(visits.get(block));
    }

    private void visit(Block block) {
        Visit visit = visitOf(block);
        for (Iterator<Waiting> edges = visit.waiting.iterator(); edges.hasNext(); ) {
            if (edges.next().to() == block) {
                edges.remove();
            }
        }
        Block parent = schedule.parent(block);
        visit.inheritsMask = parent == null || visitOf(parent).waiting.containsAll(visit.waiting);
        visit.mayBeEmpty = parent != null && (!visit.inheritsMask || visitOf(parent).mayBeEmpty);
        Loop loop = schedule.loops().of(block);
        if (loop != null && loop.header() == block && divergentLoops.contains(loop)) {
            visit.inheritsMask = false;
            addExits(loop, visit.waiting);
        }
        if (visit.mayBeEmpty && needsLanes(block)) {
            visit.skip = advance(block, visit.waiting, List.of());
            visit.mayBeEmpty = false;
        }
        List<Block> successors = block.successors();
        if (isDivergent(block) || (successors.isEmpty() && !visit.waiting.isEmpty())) {
            visit.next.add(advance(block, visit.waiting, successors));
            return;
        }
        for (Block successor : successors) {
            boolean backwards = schedule.position(successor) <= schedule.position(block);
            visit.next.add(backwards ? successor : advance(block, visit.waiting, List.of(successor)));
        }
    }

    private void addExits(Loop loop, Set<Waiting> waiting) {
        List<Block> blocks = schedule.blocks();
        for (int i = schedule.position(loop.header());
                i < blocks.size() && schedule.loops().contains(loop, blocks.get(i));
                i++) {
            for (Block successor : blocks.get(i).successors()) {
                if (!schedule.loops().contains(loop, successor)) {
                    waiting.add(new Waiting(blocks.get(i), successor, true));
                }
            }
        }
    }

    // Inactive lanes must touch no memory, and a loop with none on might never end.
    private boolean needsLanes(Block block) {
        for (Instruction instruction : block.instructions()) {
            if (instruction.op() == Op.MATH
                    || instruction.op() == Op.FREM
                    || (instruction.op().effect() != Op.Effect.NONE
                            && !instruction.op().isTerminator())) {
                return true;
            }
        }
        return block.instructions().size() - block.phis().size() > CHEAP_BLOCK
                || (block.successors().size() == 1
                        && schedule.loops().isHeader(block.successors().getFirst()));
    }

    private Block advance(Block from, Set<Waiting> before, List<Block> taken) {
        List<Waiting> waiting = new ArrayList<>(before);
        for (Waiting edge : before) {
            if (taken.contains(edge.to())) {
                mixing.add(edge.to());
            }
        }
        for (Block target : taken) {
            waiting.add(new Waiting(from, target, false));
        }
        Block next = waiting.getFirst().to();
        for (Waiting edge : waiting) {
            next = schedule.position(edge.to()) < schedule.position(next) ? edge.to() : next;
        }
        // A loop that goes on while some lanes wait outside it is one that lanes leave at different times.
        Loops loops = schedule.loops();
        for (Waiting edge : waiting) {
            for (Loop loop = loops.of(edge.from());
                    loop != null && !loops.contains(loop, edge.to());
                    loop = loop.parent()) {
                if (loops.contains(loop, next)) {
                    divergentLoops.add(loop);
                }
            }
        }
        visitOf(next).waiting.addAll(waiting);
        return next;
    }
}

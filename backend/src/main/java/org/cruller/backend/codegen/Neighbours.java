package org.cruller.backend.codegen;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Value;
import org.cruller.backend.vectorize.Divergence;
import org.cruller.backend.vectorize.LinearForm;
import org.cruller.backend.vectorize.Overlaps;
import org.cruller.backend.vectorize.Region;
import org.cruller.backend.vectorize.Shape;
import org.cruller.backend.vectorize.VectorKernel;
import org.jspecify.annotations.Nullable;

/**
 * Finds the loads, and the stores, of one block that lie side by side for each work-item, as the fields of a struct do.
 * Each such run is made as one access: the loads where the first stood, the stores where the last did.
 */
final class Neighbours {
    private static final int MOST_BYTES = 64;
    private static final int WIDEST_GAP = 12;
    // These two keep the time in step with the length of the block.
    private static final int MOST_OPEN = 16;
    private static final int MOST_MEMBERS = 128;

    /** @param position its place in the block */
    record Member(Instruction access, LinearForm form, int position) {
        long start() {
            return form.constant();
        }

        long end() {
            return start() + (long) Access.countOf(access) * elementBytes();
        }

        int elementBytes() {
            return Access.elementOf(access).bytes();
        }

        boolean isLoad() {
            return access.op() == Op.LOAD;
        }
    }

    /** @param passed the stores that later loads would have to be moved across */
    private record Open(List<Member> members, List<Member> passed) {}

    private final Overlaps overlaps;
    private final int lanes;
    private final Divergence divergence;
    private final List<Instruction> instructions;
    private final List<Open> open = new ArrayList<>();
    private final Map<Instruction, List<Member>> runsByPlace = new HashMap<>();
    private final Set<Instruction> members = new HashSet<>();

    Neighbours(Block block, VectorKernel kernel, Divergence divergence) {
        overlaps = kernel.overlaps();
        lanes = kernel.lanes();
        this.divergence = divergence;
        instructions = block.instructions();
        for (int position = 0; position < instructions.size(); position++) {
            Instruction instruction = instructions.get(position);
            if (overlaps.isFence(instruction) || instruction.op().isTerminator()) {
                open.forEach(this::close);
                open.clear();
            } else if (instruction.op().isAccess()) {
                visit(new Member(instruction, new LinearForm(instruction.operand(1)), position));
            }
        }
    }

    boolean isInRun(Instruction access) {
        return members.contains(access);
    }

    /** The run to make where this access stands, from its lowest member up; else null. */
    @Nullable
    List<Member> runAt(Instruction access) {
        return runsByPlace.get(access);
    }

    /** The block's instructions, with the offsets of each run of loads worked out before its first. */
    List<Instruction> order() {
        if (members.isEmpty()) {
            return instructions;
        }
        Set<Instruction> waiting = new HashSet<>(instructions);
        List<Instruction> order = new ArrayList<>();
        for (Instruction instruction : instructions) {
            for (Member member : runsByPlace.getOrDefault(instruction, List.of())) {
                hoist(member.access().operand(1), waiting, order);
            }
            if (waiting.remove(instruction)) {
                order.add(instruction);
            }
        }
        return order;
    }

    // Parallel forms have the same terms, so all that still waits is arithmetic.
    private static void hoist(Value value, Set<Instruction> waiting, List<Instruction> order) {
        if (value instanceof Instruction instruction && waiting.remove(instruction)) {
            for (Value operand : instruction.operands()) {
                hoist(operand, waiting, order);
            }
            order.add(instruction);
        }
    }

    private void visit(Member next) {
        boolean placed = !gains(next);
        for (Iterator<Open> candidates = open.iterator(); candidates.hasNext(); ) {
            Open candidate = candidates.next();
            Member first = candidate.members().getFirst();
            boolean parallel = regionOf(first) == regionOf(next) && first.form().isParallelTo(next.form());
            if (ends(candidate, next, parallel)) {
                close(candidate);
                candidates.remove();
            } else if (parallel && first.isLoad() && !next.isLoad()) {
                candidate.passed().add(next);
            } else if (parallel
                    && !placed
                    && first.access().op() == next.access().op()
                    && first.elementBytes() == next.elementBytes()) {
                placed = candidate.members().add(next);
            }
        }
        if (!placed) {
            open.add(new Open(new ArrayList<>(List.of(next)), new ArrayList<>()));
        }
        if (open.size() > MOST_OPEN) {
            close(open.removeFirst());
        }
    }

    private boolean ends(Open run, Member next, boolean parallel) {
        Member first = run.members().getFirst();
        if (!parallel) {
            return !(first.isLoad() && next.isLoad()) && overlaps.mayOverlap(regionOf(first), regionOf(next));
        }
        List<Member> crossed = !first.isLoad() ? run.members() : next.isLoad() ? run.passed() : List.of();
        for (Member other : crossed) {
            if (other.start() < next.end() && next.start() < other.end()) {
                return true;
            }
        }
        return run.members().size() + run.passed().size() == MOST_MEMBERS;
    }

    // Lanes that lie close together need no help.
    private boolean gains(Member member) {
        Shape shape = divergence.shape(member.access().operand(1));
        return member.access().op() != Op.ATOMIC
                && !(regionOf(member) instanceof Region.Private)
                && Math.abs((double) member.start()) < Integer.MAX_VALUE
                && (shape.isVarying() || Math.abs(shape.stride()) > member.end() - member.start() || isShared(member));
    }

    // Loads for the whole vector gain too, by sharing a check.
    private boolean isShared(Member member) {
        return member.isLoad() && lanes > 1 && divergence.isUniform(member.access());
    }

    private void close(Open candidate) {
        candidate.members().sort((left, right) -> Long.compare(left.start(), right.start()));
        List<Member> run = new ArrayList<>();
        for (Member member : candidate.members()) {
            if (!run.isEmpty() && !continues(run, member)) {
                keep(run);
                run = new ArrayList<>();
            }
            run.add(member);
        }
        keep(run);
    }

    private static boolean continues(List<Member> run, Member next) {
        long gap = next.start() - run.getLast().end();
        return next.end() - run.getFirst().start() <= MOST_BYTES
                && gap % next.elementBytes() == 0
                && gap >= 0
                && gap <= (next.isLoad() ? WIDEST_GAP : 0);
    }

    private void keep(List<Member> run) {
        if (run.size() < 2) {
            return;
        }
        Member place = run.getFirst();
        for (Member member : run) {
            members.add(member.access());
            place = member.isLoad() == (member.position() < place.position()) ? member : place;
        }
        runsByPlace.put(place.access(), run);
    }

    private Region regionOf(Member member) {
        return overlaps.regionOf(member.access());
    }
}

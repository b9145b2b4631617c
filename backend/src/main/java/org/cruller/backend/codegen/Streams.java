package org.cruller.backend.codegen;

import static java.util.Objects.requireNonNull;

import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import org.cruller.backend.analysis.Loop;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Value;
import org.cruller.backend.vectorize.Divergence;
import org.cruller.backend.vectorize.LinearForm;
import org.cruller.backend.vectorize.Overlaps;
import org.cruller.backend.vectorize.Region;
import org.cruller.backend.vectorize.Schedule;
import org.cruller.backend.vectorize.SplitInductions;
import org.jspecify.annotations.Nullable;

/**
 * Finds the loads that walk along a row of each work-item's own, as {@code matrix[row * width + k]} does in a loop
 * over {@code k}, through memory that the loop leaves alone. Such a load may be read ahead.
 */
final class Streams {
    private static final int WIDEST_STEP = 8;

    /**
     * @param scope the outermost loop in which the rows stay where they are
     * @param isReread whether that is not the load's own loop
     * @param position the part of the offset that changes in the scope: affine values and their factors
     * @param reach see {@link LinearForm#reach}
     */
    record Stream(Loop scope, boolean isReread, Map<Value, Long> position, long reach) {}

    private final Overlaps overlaps;
    private final Divergence divergence;
    private final Schedule schedule;
    private final Map<Value, Block> homes = new HashMap<>();
    private final Map<Loop, Set<Region>> written = new HashMap<>();
    private final Set<Loop> fenced = new HashSet<>();

    Streams(Overlaps overlaps, Divergence divergence) {
        this.overlaps = overlaps;
        this.divergence = divergence;
        schedule = divergence.linearization().schedule();
        for (Block block : schedule.blocks()) {
            for (Loop loop = schedule.loops().of(block); loop != null; loop = loop.parent()) {
                survey(loop, block);
            }
        }
    }

    @Nullable
    Stream of(Instruction load) {
        Block home = homes.get(load);
        Loop loop = home == null ? null : schedule.loops().of(home);
        if (loop == null) {
            return null;
        }
        LinearForm form = new LinearForm(load.operand(1));
        int bytes = load.type().bytes();
        long step = stepIn(loop, form);
        if (step < bytes || step > WIDEST_STEP || Long.bitCount(step) != 1 || Integer.bitCount(bytes) != 1) {
            return null;
        }
        Stream stream = null;
        for (Loop scope = loop; scope != null && isSteady(scope, overlaps.regionOf(load)); scope = scope.parent()) {
            Map<Value, Long> position = new LinkedHashMap<>();
            for (Map.Entry<Value, Long> term : form.terms().entrySet()) {
                if (isIn(scope, term.getKey())) {
                    if (!divergence.shape(term.getKey()).isAffine() || term.getValue() % bytes != 0) {
                        return stream;
                    }
                    position.put(term.getKey(), term.getValue());
                }
            }
            stream = new Stream(scope, scope != loop, position, form.reach());
        }
        return stream;
    }

    /** The block that runs before each start of the stream's scope. */
    Block preheader(Stream stream) {
        return schedule.predecessors(stream.scope().header()).getFirst();
    }

    private void survey(Loop loop, Block block) {
        Set<Region> regions = written.computeIfAbsent(loop, _ -> Collections.newSetFromMap(new IdentityHashMap<>()));
        for (Instruction instruction : block.instructions()) {
            homes.put(instruction, block);
            if (overlaps.isFence(instruction)) {
                fenced.add(loop);
            } else if (instruction.op().isAccess() && instruction.op() != Op.LOAD) {
                regions.add(overlaps.regionOf(instruction));
            }
        }
    }

    /** What each round adds to the form, or 0 if that is not known. */
    private long stepIn(Loop loop, LinearForm form) {
        Block latch = schedule.predecessors(loop.header()).getLast();
        long step = 0;
        for (Map.Entry<Value, Long> term : form.terms().entrySet()) {
            if (isIn(loop, term.getKey())) {
                if (!(term.getKey() instanceof Instruction phi)
                        || phi.op() != Op.PHI
                        || homes.get(phi) != loop.header()
                        || !(SplitInductions.stepOf(phi, latch) instanceof Constant amount)) {
                    return 0;
                }
                step += term.getValue() * amount.bits();
            }
        }
        return step;
    }

    private boolean isSteady(Loop loop, Region region) {
        for (Region other : requireNonNull(written.get(loop))) {
            if (overlaps.mayOverlap(region, other)) {
                return false;
            }
        }
        return !fenced.contains(loop);
    }

    private boolean isIn(Loop loop, Value value) {
        Block home = homes.get(value);
        return home != null && schedule.loops().contains(loop, home);
    }
}

package org.cruller.backend.vectorize;

import java.util.List;
import org.cruller.backend.abi.SubGroups;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.passes.Simplify;
import org.jspecify.annotations.Nullable;

/** Runs the passes that turn a kernel for one work-item into one for a vector of them. */
public final class Vectorizer {
    private Vectorizer() {}

    /** Whether the kernel has an access that may lead to any object. */
    public static boolean hasUntracedAccess(Function kernel) {
        PointerOrigins origins = new PointerOrigins(kernel);
        for (Instruction instruction : kernel.instructions()) {
            if (instruction.op().isAccess()
                    && origins.root(instruction.operand(0)) == null
                    && origins.space(instruction.operand(0)) == PointerOrigins.Space.ANYWHERE) {
                return true;
            }
        }
        return false;
    }

    /** Takes a kernel as its image holds it, and uses it up. */
    public static VectorKernel run(Function kernel, Specialisation facts, RegisterFile registers) {
        return run(kernel, facts, registers, null);
    }

    /** The same, with what the instrumenter adds. */
    public static VectorKernel run(
            Function kernel, Specialisation facts, RegisterFile registers, @Nullable Instrumenter instrumenter) {
        // Each vector of a kernel that can tell is exactly one sub-group.
        boolean seesSubGroups = SubGroups.areSeenBy(kernel);
        boolean takesTurns = seesSubGroups || (facts.mostLanes() == 1 && WaitLoops.areIn(kernel));
        Specialise.run(kernel, facts);
        if (takesTurns) {
            InsertPauses.run(kernel);
        }
        if (instrumenter != null) {
            instrumenter.beforeLowering(kernel);
        } else {
            Specialise.zeroUndefined(kernel);
        }
        MemoryPlan memory = LowerPointers.run(kernel, !facts.has(Specialisation.Fact.PLAIN_POINTERS));
        Simplify.run(kernel);
        if (instrumenter != null) {
            instrumenter.afterLowering(kernel, memory);
        } else if (facts.has(Specialisation.Fact.PLAIN_POINTERS)
                && RepeatedLoads.run(kernel, new Overlaps(memory, facts))) {
            Simplify.run(kernel);
        }
        Barriers barriers = new Barriers(kernel);
        CanonicalForm.run(kernel);
        HoistIndices.run(kernel, barriers);
        int lanes = seesSubGroups ? facts.mostLanes() : Math.min(facts.mostLanes(), registers.lanes());
        boolean isTurned = false;
        if (lanes > 1) {
            Divergence.Sources sources = new WorkItemSources(facts, memory, lanes, false);
            Divergence whole = new Divergence(kernel, sources, lanes);
            if (facts.has(Specialisation.Fact.TALL) && Turn.mayGain(whole)) {
                isTurned = Turn.run(kernel, whole, sources, lanes);
                whole = new Divergence(kernel, sources, lanes);
            }
            boolean changed = instrumenter == null && FuseUpdates.run(kernel, memory, whole);
            changed |= NarrowOperands.run(kernel, whole);
            if (SplitInductions.run(kernel, whole) || changed) {
                whole = new Divergence(kernel, sources, lanes);
            }
            if (!seesSubGroups && !facts.has(Specialisation.Fact.BRIEF)) {
                Widths widths = new Widths(kernel, facts, memory, lanes, whole);
                int chosen = widths.choose(registers);
                whole = widths.at(Math.min(chosen, lanes));
                lanes = chosen;
            }
            if (!barriers.resumes().isEmpty()) {
                Rematerialise.run(kernel, barriers, whole);
            }
        }
        List<Function> continuations = List.of(kernel);
        Slots byGroup = null;
        if (!barriers.resumes().isEmpty()) {
            continuations = SplitAtBarriers.run(kernel, barriers);
            continuations.forEach(CanonicalForm::run);
            byGroup = lanes == 1
                    ? null
                    : new Slots(continuations, new WorkItemSources(facts, memory, lanes, true), lanes);
        }
        Slots byLane = new Slots(continuations, new WorkItemSources(facts, memory, lanes, false), lanes);
        return new VectorKernel(kernel.kernel(), facts, lanes, isTurned, memory, continuations, byLane, byGroup);
    }
}

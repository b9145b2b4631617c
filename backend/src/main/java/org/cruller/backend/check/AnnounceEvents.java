package org.cruller.backend.check;

import static org.cruller.backend.ir.Type.I64;

import java.util.List;
import java.util.Set;
import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.abi.KernelParameter;
import org.cruller.backend.ir.Block;
import org.cruller.backend.ir.Builder;
import org.cruller.backend.ir.Comparison;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Detail;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Pause;
import org.cruller.backend.ir.SourceLine;
import org.cruller.backend.ir.Value;
import org.cruller.backend.ir.WorkItem;
import org.cruller.backend.passes.Rewriter;
import org.cruller.backend.vectorize.MemoryPlan;
import org.cruller.backend.vectorize.Region;
import org.jspecify.annotations.Nullable;

/** Makes a kernel announce its accesses to shared memory, those that are misaligned, and all that orders them. */
final class AnnounceEvents {
    private final MemoryPlan memory;
    private final Instrumentation checks;
    private final KernelInfo info;
    private final boolean hasAtomics;
    private final Set<Instruction> settledReads;

    private AnnounceEvents(Function kernel, MemoryPlan memory, Instrumentation checks) {
        this.memory = memory;
        this.checks = checks;
        info = kernel.kernel();
        settledReads = SettledReads.in(kernel, memory);
        hasAtomics = kernel.instructions().stream().anyMatch(Instruction::isAtomic);
    }

    static void run(Function kernel, MemoryPlan memory, Instrumentation checks) {
        AnnounceEvents pass = new AnnounceEvents(kernel, memory, checks);
        Rewriter.rewrite(kernel, pass::announce);
        pass.announceGroup(kernel.entry());
    }

    private void announceGroup(Block entry) {
        Builder builder = new Builder(new Block());
        Value ids = Constant.i64(0);
        for (int d = 0; d < 3; d++) {
            ids = builder.apply(Op.OR, ids, builder.workItem(WorkItem.Query.LOCAL_ID, d));
        }
        Value isFirst = builder.compare(Comparison.EQ, ids, Constant.i64(0));
        checks.announce(builder, Site.Step.GROUP_BEGINS, isFirst, List.of());
        entry.instructions().addAll(0, builder.block().instructions());
    }

    private @Nullable Value announce(Instruction instruction, Builder builder) {
        if (instruction.op() == Op.BARRIER || instruction.detail() == Pause.FOR_THE_GROUP) {
            Value flags = instruction.operands().isEmpty() ? Constant.i32(-1) : instruction.operand(0);
            always(builder, new Site.Arrival(instruction.source()), List.of(builder.resize(flags, I64, false)));
            builder.add(instruction.copy());
            always(builder, Site.Step.BARRIER_PASSED, List.of());
            return Constant.FALSE;
        }
        switch (instruction.op()) {
            case LOAD, STORE, ATOMIC -> announceAccess(instruction, builder);
            case SUB_GROUP_BARRIER, REDUCE, SCAN ->
                always(
                        builder,
                        new Site.Meeting(instruction.source(), instruction.op() == Op.SUB_GROUP_BARRIER),
                        List.of());
            case FENCE -> {
                // With no atomic to signal through, a fence orders nothing between work-items.
                if (hasAtomics) {
                    always(builder, Site.Step.FENCE, List.of());
                }
            }
            default -> {}
        }
        return null;
    }

    private void announceAccess(Instruction access, Builder builder) {
        Region region = memory.regionOf(access);
        if (access.source().equals(SourceLine.HIDDEN)
                || (region instanceof Region.Surface surface && !isProgramsOwn(surface))) {
            return;
        }
        boolean stores = access.op() == Op.STORE;
        List<Value> given =
                access.operands().subList(1, stores ? access.operands().size() : 2);
        int elementBytes = (stores ? access.operand(2).type() : access.type().element()).bytes();
        int count = stores ? given.size() - 1 : access.type().length();
        int declared = access.detail() instanceof Detail.Access plain ? plain.alignment() : elementBytes;
        // A vector that was taken apart has left its alignment to each piece.
        int alignment = Math.min(declared, Integer.highestOneBit(2 * elementBytes * count - 1));
        Site.Access site =
                new Site.Access(access.source(), region, AccessKind.of(access), elementBytes, count, alignment);
        if (alignment > 1) {
            Value address = builder.apply(Op.ADD, access.operand(1), start(access, memory, builder));
            Value excess = builder.apply(Op.AND, address, Constant.i64(alignment - 1));
            Value isMisaligned = builder.compare(Comparison.NE, excess, Constant.i64(0));
            checks.announce(builder, new Site.Misaligned(site), isMisaligned, given.subList(0, 1));
        }
        if (!(region instanceof Region.Private
                || region instanceof Region.ConstantVariable
                || region instanceof Region.ByValue
                || settledReads.contains(access))) {
            always(builder, site, given);
        }
    }

    /** Where the access's region starts, as far as its alignment goes. */
    static Value start(Instruction access, MemoryPlan memory, Builder builder) {
        return switch (memory.regionOf(access)) {
            case Region.Surface _, Region.Variable _ -> {
                Detail region = new Detail.Index((int) ((Constant) access.operand(0)).bits());
                yield builder.emit(Op.REGION_ADDRESS, I64, region, List.of());
            }
            case Region.LocalVariable variable -> Constant.i64(variable.offset());
            case Region.ConstantVariable variable -> Constant.i64(variable.offset());
            default -> Constant.i64(0);
        };
    }

    // Pipes and the runtime's buffers, such as printf's, are shared by protocols of their own.
    private boolean isProgramsOwn(Region.Surface surface) {
        for (KernelParameter parameter : info.parameters()) {
            if (parameter.bti() == surface.bti()) {
                return !parameter.isPipe();
            }
        }
        return false;
    }

    private void always(Builder builder, Site site, List<Value> values) {
        checks.announce(builder, site, Constant.TRUE, values);
    }
}

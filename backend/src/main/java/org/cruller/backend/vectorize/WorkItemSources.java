package org.cruller.backend.vectorize;

import static org.cruller.backend.ir.Type.I64;

import org.cruller.backend.abi.KernelInfo;
import org.cruller.backend.abi.Size3;
import org.cruller.backend.ir.Detail;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.WorkItem;
import org.jspecify.annotations.Nullable;

/**
 * Where work-items begin to differ, and how large their ids get.
 *
 * @param acrossGroup whether to compare all the work-items of a group, and not just the lanes of a vector
 */
record WorkItemSources(Specialisation facts, MemoryPlan memory, int lanes, boolean acrossGroup)
        implements Divergence.Sources {
    @Override
    public @Nullable Shape of(Instruction instruction) {
        if (instruction.detail() instanceof WorkItem question
                && (question.query() == WorkItem.Query.LOCAL_ID || question.query() == WorkItem.Query.GLOBAL_ID)) {
            return acrossGroup ? Shape.VARYING : Shape.affine(question.dimension() == 0 ? 1 : 0);
        }
        if (instruction.op().isAboutSubGroups() && instruction.op() != Op.ACCUMULATED) {
            return acrossGroup ? Shape.VARYING : withinSubGroup(instruction.op());
        }
        boolean ownResult = instruction.op() == Op.ATOMIC
                || (instruction.op() == Op.LOAD
                        && (memory.mayBePrivate(memory.regionOf(instruction))
                                || (acrossGroup && ((Detail.Access) instruction.detail()).isVolatile())));
        return ownResult ? Shape.VARYING : null;
    }

    private static @Nullable Shape withinSubGroup(Op op) {
        return switch (op) {
            case SUB_GROUP_LANE -> Shape.affine(1);
            case SCAN -> Shape.VARYING;
            case SHUFFLE -> null;
            default -> Shape.UNIFORM;
        };
    }

    @Override
    public Range range(WorkItem question) {
        boolean small = facts.has(Specialisation.Fact.SMALL_RANGE);
        Range anyId = small ? new Range(0, Integer.MAX_VALUE) : Range.of(I64);
        return switch (question.query()) {
            case LOCAL_SIZE -> new Range(1, KernelInfo.MAX_GROUP_SIZE);
            case LOCAL_ID -> {
                Size3 known = facts.loopSize();
                long size = known == null ? KernelInfo.MAX_GROUP_SIZE : known.get(question.dimension());
                if (question.dimension() > 0) {
                    yield new Range(0, size - 1);
                }
                yield facts.mapping() == Mapping.SPAN ? anyId : new Range(0, Math.ceilDiv(size, lanes) * lanes - 1);
            }
            case GLOBAL_ID -> small ? new Range(0, Integer.MAX_VALUE - 1) : anyId;
            default -> anyId;
        };
    }
}

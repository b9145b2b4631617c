package org.cruller.backend.vectorize;

import static java.util.Objects.requireNonNull;
import static org.cruller.backend.ir.Type.I32;
import static org.cruller.backend.ir.Type.I64;

import java.util.HashMap;
import java.util.Map;
import org.cruller.backend.abi.Size3;
import org.cruller.backend.ir.Builder;
import org.cruller.backend.ir.Constant;
import org.cruller.backend.ir.Function;
import org.cruller.backend.ir.Instruction;
import org.cruller.backend.ir.Op;
import org.cruller.backend.ir.Value;
import org.cruller.backend.ir.WorkItem;
import org.cruller.backend.passes.Rewriter;
import org.jspecify.annotations.Nullable;

/** Puts in what a specialisation fixes, and restates the ids in terms of those that the code generator gives. */
final class Specialise {
    private final Specialisation facts;

    private Specialise(Specialisation facts) {
        this.facts = facts;
    }

    static void run(Function kernel, Specialisation facts) {
        Rewriter.rewrite(kernel, new Specialise(facts)::replace);
    }

    /** For a kernel that was built for checks and runs without them.  */
    static void zeroUndefined(Function kernel) {
        Map<Value, Value> zeros = new HashMap<>();
        for (Instruction instruction : kernel.instructions()) {
            if (instruction.op() == Op.UNDEFINED) {
                zeros.put(instruction, Constant.zero(instruction.type()));
            }
        }
        kernel.replaceInstructions(zeros);
    }

    private @Nullable Value replace(Instruction instruction, Builder builder) {
        if (instruction.op() == Op.SUB_GROUP_ID) {
            return subGroupId(builder);
        }
        Size3 size = facts.localSize();
        return size != null && instruction.detail() instanceof WorkItem question
                ? answer(question, size, builder)
                : null;
    }

    private @Nullable Value answer(WorkItem question, Size3 size, Builder builder) {
        int dimension = question.dimension();
        return switch (question.query()) {
            case LOCAL_SIZE -> Constant.i64(size.get(dimension));
            case LOCAL_ID -> localId(dimension, size, builder);
            case GROUP_ID -> {
                if (facts.mapping() != Mapping.SPAN || dimension != 0) {
                    yield null;
                }
                Value passed = builder.apply(Op.UDIV, lane(builder), Constant.i64(size.x()));
                yield builder.apply(Op.ADD, builder.workItem(WorkItem.Query.GROUP_ID, 0), passed);
            }
            case GLOBAL_ID -> {
                if (facts.mapping() != Mapping.FLAT) {
                    yield null;
                }
                // The code generator takes the group for one row, so only its x counts the lanes.
                Value origin = builder.workItem(WorkItem.Query.GLOBAL_ID, dimension);
                origin = dimension == 0 ? builder.apply(Op.SUB, origin, lane(builder)) : origin;
                yield builder.apply(Op.ADD, origin, requireNonNull(localId(dimension, size, builder)));
            }
            default -> null;
        };
    }

    private @Nullable Value localId(int dimension, Size3 size, Builder builder) {
        if (size.get(dimension) == 1) {
            return Constant.i64(0);
        }
        if (facts.mapping() == Mapping.FLAT) {
            long below = dimension == 0 ? 1 : dimension == 1 ? size.x() : size.x() * size.y();
            Value id = builder.apply(Op.UDIV, builder.resize(lane(builder), I32, false), Constant.i32((int) below));
            if (below * size.get(dimension) < size.volume()) {
                id = builder.apply(Op.UREM, id, Constant.i32((int) size.get(dimension)));
            }
            return builder.resize(id, I64, false);
        }
        return facts.mapping() == Mapping.SPAN && dimension == 0
                ? builder.apply(Op.UREM, lane(builder), Constant.i64(size.x()))
                : null;
    }

    // From the first lane's place in the code generator's loops, so that it is known to be uniform.
    private Value subGroupId(Builder builder) {
        Value linear = builder.workItem(WorkItem.Query.LOCAL_ID, 2);
        for (int d = 1; d >= 0; d--) {
            Value rows = builder.apply(Op.MUL, linear, builder.workItem(WorkItem.Query.LOCAL_SIZE, d));
            linear = builder.apply(Op.ADD, rows, builder.workItem(WorkItem.Query.LOCAL_ID, d));
        }
        Value first = builder.apply(Op.SUB, builder.resize(linear, I32, false), builder.emit(Op.SUB_GROUP_LANE, I32));
        return builder.apply(Op.UDIV, first, Constant.i32(facts.mostLanes()));
    }

    private static Value lane(Builder builder) {
        return builder.workItem(WorkItem.Query.LOCAL_ID, 0);
    }
}
